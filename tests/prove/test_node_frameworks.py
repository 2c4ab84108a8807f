import probata

TYPED = {
    "tsconfig.json": '{"compilerOptions": {"module": "nodenext", "paths": {"@/*": ["./src/*"]}}} // Aliases.',
    "package.json": '{"type": "module"}',
    "src/server.ts": """\
        import express from "express";
        import { notes } from "./routes.js";

        await Promise.resolve(import.meta.url);
        express().use("/v1", notes).listen(8080);
    """,
    "src/routes.ts": """\
        import { Router, type Request, type Response } from "express";
        import { list } from "@/disk";

        export const notes = Router();
        notes.get("/list", (req: Request, res: Response) => {
          res.send(list(req.query.folder as string));
        });
    """,
    "src/disk.ts": """\
        import { execFileSync, execSync } from "node:child_process";

        interface Listing {
          length: number;
        }

        export function list(folder: string): Listing {
          return execSync("ls " + folder);
        }
    """,
}


def test_typescript_is_compiled_with_its_paths_and_keeps_its_lines(node_project):
    node_project.install("typescript")
    flaw, mended = 'execSync("ls " + folder)', 'execFileSync("ls", ["--", folder])'
    proof = node_project.check_twins(TYPED, "command-injection", flaw, mended)
    assert proof.input.startswith("GET /v1/list?folder=")


def test_a_missing_compiler_is_named(node_project):
    assert "`typescript` is missing" in node_project.prove(TYPED, "command-injection").proof.reason


PARSED_APART = """\
const { execFileSync, execSync } = require("child_process");
const app = require("express")();

function parsed(req) {
  return { query: Object.fromEntries(new URL(req.url, "http://shop").searchParams) };
}

app.get("/list", (req, res) => {
  const { query } = parsed(req);
  res.send(execSync("ls " + query.folder));
});
app.listen(8080);
"""


def test_a_field_is_found_where_a_helper_has_taken_the_request_apart(node_project):
    flaw, mended = 'execSync("ls " + query.folder)', 'execFileSync("ls", ["--", query.folder])'
    proof = node_project.check_twins({"app.js": PARSED_APART}, "command-injection", flaw, mended)
    assert proof.input.startswith("GET /list?folder=")


FASTIFY = """\
const Fastify = require("fastify");

async function shop(app) {
  const properties = { to: { type: "string" }, kind: { enum: ["soon", "now"] } };
  const schema = { body: { type: "object", required: ["to", "kind"], properties } };
  app.post("/leave/:id", { schema }, async (request, reply) => {
    return reply.redirect(request.body.to);
  });
}

exports.buildApp = () => Fastify().register(shop, { prefix: "/shop" });
"""


def test_a_fastify_factory_is_called_and_its_schema_is_met(node_project):
    node_project.install("fastify")
    flaw, mended = "redirect(request.body.to)", 'redirect("/to/" + encodeURIComponent(request.body.to))'
    proof = node_project.check_twins({"app.js": FASTIFY}, "open-redirect", flaw, mended)
    assert proof.input.startswith("POST /shop/leave/7431 ")


NEST = {
    "tsconfig.json": '{"compilerOptions": {"experimentalDecorators": true, "emitDecoratorMetadata": true}}',
    "src/main.ts": """\
        import { Module } from "@nestjs/common";
        import { NestFactory } from "@nestjs/core";
        import { PagesController, PagesService } from "./pages";

        @Module({ controllers: [PagesController], providers: [PagesService] })
        class AppModule {}

        async function bootstrap() {
          const app = await NestFactory.create(AppModule);
          app.setGlobalPrefix("api");
          await app.listen(3000);
        }
        bootstrap();
    """,
    "src/pages.ts": """\
        import { Controller, Get, Injectable, Query, UseGuards } from "@nestjs/common";
        import * as jwt from "jsonwebtoken";

        class SignedIn {
          canActivate(context: any) {
            const header = context.switchToHttp().getRequest().headers.authorization;
            return Boolean(header && jwt.verify(header.split(" ")[1], process.env.JWT_SECRET));
          }
        }

        @Injectable()
        export class PagesService {
          async preview(address: string) {
            return (await fetch(address)).text();
          }
        }

        @Controller("pages")
        export class PagesController {
          constructor(private readonly pages: PagesService) {}

          @Get("preview")
          @UseGuards(SignedIn)
          show(@Query("address") address: string) {
            return this.pages.preview(address);
          }
        }
    """,
}


def test_a_nest_controller_is_reached_through_its_guard_and_its_injected_service(node_project):
    nest = (f"@nestjs/{name}" for name in ("common", "core", "platform-express"))
    node_project.install("typescript", "reflect-metadata", "rxjs", "jsonwebtoken", *nest)
    mended = 'fetch("https://example.com/" + encodeURIComponent(address))'
    proof = node_project.check_twins(NEST, "ssrf", "fetch(address)", mended)
    assert proof.input.startswith("GET /api/pages/preview?address=")
    assert (proof.experiment.actor, proof.observed) == ("user", "probata0mark.invalid")


NEXT = {
    "package.json": '{"dependencies": {"next": "15"}}',
    "app/(shop)/items/[id]/route.ts": """\
        import "server-only";
        import { headers } from "next/headers";
        import { NextRequest, NextResponse } from "next/server";

        export async function GET(request: NextRequest, { params }: { params: Promise<{ id: string }> }) {
          if ((await params).id !== "7431" || !(await headers()).has("host")) throw new Error("No such item");
          const to = request.nextUrl.searchParams.get("to");
          return NextResponse.redirect(new URL(to, request.url));
        }
    """,
    "pages/api/hello/index.js": """\
        export default function handler(req, res) {
          res.setHeader("Content-Type", "text/html");
          res.send(`<p>${req.query.name}</p>`);
        }
    """,
}
NEXT_GUARD = """\
export const config = { matcher: ["/items/:rest*"] };
export function middleware() {
  return new Response("", { status: 401 });
}
"""


def test_the_handlers_of_next_are_served_behind_its_middleware(node_project):
    node_project.install("typescript", "next", "react")
    node_project.write(NEXT)
    findings = probata.audit(node_project.root, prove=True).findings
    proofs = {one.rule: one.proof for one in findings if one.evidence == "executed"}
    assert proofs["open-redirect"].input.startswith("GET /items/7431?to=")
    assert proofs["xss"].input.startswith("GET /api/hello?name=")

    def again(rule):
        return probata.replay(proofs[rule].experiment, node_project.root)

    mended = {
        name: text.replace("${req.query.name}", "${encodeURI(req.query.name)}") for name, text in NEXT.items()
    }
    node_project.write({name: text.replace("URL(to,", 'URL("/to/" + to,') for name, text in mended.items()})
    assert [again(rule).outcome for rule in ("open-redirect", "xss")] == ["not_shown", "not_shown"]
    node_project.write(NEXT | {"middleware.ts": NEXT_GUARD})
    assert "needs a login" in again("open-redirect").reason
