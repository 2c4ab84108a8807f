// Meets the program's servers when they listen, and its clients when they connect. Nothing leaves the sandbox.
"use strict";

const http = require("node:http");
const net = require("node:net");

const { around } = require("./modules.cjs");

const LOOPBACK = "127.0.0.1";
const OWN_HOST = /^(localhost|127\.0\.0\.1|::1|0\.0\.0\.0)$/;
const { listen } = net.Server.prototype;

class Network {
  // What answers the requests of each server that has asked to listen.
  listeners = [];
  // The error with which a connection was last refused.
  refusal = null;
  #services = [];
  #ports = new Set();

  constructor(watcher) {
    around(net.Server.prototype, "listen", (real, given, server) => {
      this.listeners.push(...server.listeners("request"));
      return real(
        { port: 0, host: LOOPBACK },
        given.find((one) => typeof one === "function"),
      );
    });
    around(net.Socket.prototype, "connect", (real, given, socket) => {
      const [first, second] = given.flat();
      const { host, port } = Object(first) === first ? first : { port: first, host: second };
      const name = typeof host === "string" && host ? host : "localhost";
      if (OWN_HOST.test(name) && this.#ports.has(Number(port))) return real(...given);
      const { stack } = new Error();
      const service = this.#services.find(({ clients }) => clients.test(stack));
      if (service)
        return real(
          { host: LOOPBACK, port: service.port },
          given.flat().find((one) => one instanceof Function),
        );
      watcher.sawConnection(name);
      const refusal = Object.assign(new Error(`connect ECONNREFUSED ${name}`), { code: "ECONNREFUSED" });
      this.refusal = refusal;
      socket.connecting = true;
      setImmediate(() => socket.destroy(refusal));
      return socket;
    });
  }

  // Whatever address these packages connect to, this is what answers.
  async standIn(packages, converse) {
    const server = net.createServer({ noDelay: true }, (socket) => converse(socket.on("error", () => {})));
    const clients = new RegExp(`/node_modules/(${packages.join("|")})/`);
    this.#services.push({ clients, port: await this.#open(server) });
  }

  // Gives a function that makes a request of it.
  async serve(listener) {
    const port = await this.#open(http.createServer(listener));
    let client = 1;
    return ({ method, url, headers, body }, signal) =>
      new Promise((resolve, reject) => {
        const length = body ? { "Content-Length": Buffer.byteLength(body) } : {};
        const options = { host: LOOPBACK, port, method, path: url, headers: { ...headers, ...length }, signal };
        const request = http.request({ ...options, localAddress: `127.0.0.${client}`, agent: false }, (response) => {
          // What follows a whole answer does not undo it.
          request.off("error", reject).on("error", () => {});
          const { statusCode: status, headers: given } = response;
          // The tries are not one client's, and so do not add up to its limit.
          if (status === 429) client = (client % 250) + 1;
          const location = status >= 300 && status < 400 ? (given.location ?? "") : "";
          const answer = { status, location, type: given["content-type"] ?? "", body: "" };
          response.setEncoding("utf8").on("data", (text) => (answer.body += text));
          response.on("error", () => {}).on("close", () => resolve(answer));
        });
        request.on("error", reject).end(body);
      });
  }

  async #open(server) {
    await new Promise((done) => listen.call(server, 0, LOOPBACK, done));
    this.#ports.add(server.address().port);
    return server.address().port;
  }
}

module.exports = { Network };
