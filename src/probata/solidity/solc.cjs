// Makes the solc-js package that is named on the command line behave as `solc --standard-json` does.
// It is given no way to read an import, so it sees only what the input holds.
const fs = require("fs");
const v8 = require("v8");

// One compilation is over before optimising the compiler's own code would pay.
v8.setFlagsFromString("--no-wasm-tier-up");
v8.setFlagsFromString("--no-wasm-dynamic-tiering");
v8.setFlagsFromString("--no-validate-asm");

const solc = require(process.argv[2]);
// Older builds answer any failure by printing their whole source.
process.removeAllListeners("uncaughtException");
process.removeAllListeners("unhandledRejection");
process.on("uncaughtException", (error) => {
  process.stderr.write(String(error).slice(0, 1000));
  process.exit(1);
});

const input = fs.readFileSync(0, "utf8");
process.stdout.write((solc.compileStandardWrapper || solc.compile)(input));
