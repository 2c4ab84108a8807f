// Compiles TypeScript as it is loaded, with the target's own compiler and settings. Types are not checked.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");

const { around } = require("./modules.cjs");

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".jsx"];
const KEPT = [
  "experimentalDecorators",
  "emitDecoratorMetadata",
  "useDefineForClassFields",
  "esModuleInterop",
  "strict",
  "strictNullChecks",
  "alwaysStrict",
  "jsxImportSource",
];
const META = "probata$meta";

class Compiler {
  // JavaScript that was written for a bundler is compiled too.
  isBundled = false;
  // The names to which a bundler gives another meaning.
  aliases = new Map();
  // Of the modules that await at their top level.
  unfinished = [];
  #library;
  #settings = new Map();

  constructor(places) {
    this.places = places;
    for (const extension of EXTENSIONS) require.extensions[extension] = (module, file) => this.#run(module, file);
    around(require.extensions, ".js", (real, [module, file]) =>
      this.isBundled && places.isOwn(file) ? this.#run(module, file) : real(module, file),
    );
    around(Module, "_resolveFilename", (resolve, [name, parent, ...rest]) => {
      const from = parent?.filename ?? "";
      const isCompiled = places.isOwn(from) && (this.isBundled || EXTENSIONS.includes(path.extname(from)));
      for (const candidate of isCompiled && name !== "typescript" ? this.#meanings(name, from) : []) {
        try {
          return resolve(candidate, parent, ...rest);
        } catch {
          continue;
        }
      }
      return resolve(this.aliases.get(name) ?? name, parent, ...rest);
    });
  }

  #run(module, file) {
    const ts = this.#compiler(file);
    const given = this.#settingsOf(file);
    const compilerOptions = {
      esModuleInterop: given.module !== ts.ModuleKind.CommonJS,
      useDefineForClassFields: given.target >= ts.ScriptTarget.ES2022,
      ...Object.fromEntries(KEPT.filter((name) => name in given).map((name) => [name, given[name]])),
      module: ts.ModuleKind.CommonJS,
      target: ts.ScriptTarget.ES2022 ?? ts.ScriptTarget.ESNext,
      jsx: ts.JsxEmit.ReactJSX,
      sourceMap: true,
    };
    const { outputText, sourceMapText } = ts.transpileModule(fs.readFileSync(file, "utf8"), {
      compilerOptions,
      fileName: file.replace(/\.[mc]([jt]s)$/, ".$1").replace(/\.js$/, ".jsx"),
      transformers: { before: [withoutImportMeta(ts)] },
    });
    // The code starts on a line of its own, and so its map does.
    const map = JSON.parse(sourceMapText);
    this.places.compiled(file, { ...map, mappings: `;${map.mappings}` });
    const code = outputText.replace(/^#!.*/, "").replace(/\/\/# sourceMappingURL=.*$/, "");
    const meta = JSON.stringify({ url: pathToFileURL(file), filename: file, dirname: path.dirname(file) });
    const start = `const ${META} = ${meta}; return (${awaits(code) ? "async " : ""}() => {`;
    const result = module._compile(`${start}\n${code}\n})();`, file);
    if (result instanceof Promise) this.unfinished.push(result);
  }

  #compiler(file) {
    this.#library ??= Module.createRequire(file)("typescript");
    if (this.#library.transpileModule) return this.#library;
    throw new Error(`typescript ${this.#library.version} cannot compile within a process. Install version 5 or 6`);
  }

  #settingsOf(file) {
    const ts = this.#compiler(file);
    const folder = path.dirname(file);
    const found = ts.findConfigFile(folder, fs.existsSync) ?? ts.findConfigFile(folder, fs.existsSync, "jsconfig.json");
    if (!found) return {};
    if (!this.#settings.has(found)) {
      const { config = {} } = ts.readConfigFile(found, ts.sys.readFile);
      const host = { ...ts.sys, readDirectory: () => [] };
      this.#settings.set(found, ts.parseJsonConfigFileContent(config, host, path.dirname(found)).options);
    }
    return this.#settings.get(found);
  }

  // By `paths` and `baseUrl`, and by the habit of naming a file as it will be once it is compiled.
  #meanings(name, from) {
    const { paths = {}, baseUrl, pathsBasePath } = this.#settingsOf(from);
    const mapped = Object.entries(paths).flatMap(([pattern, targets]) => {
      const [start, end] = pattern.split("*");
      const fits = end === undefined ? name === start : name.startsWith(start) && name.endsWith(end);
      const middle = name.slice(start.length, name.length - (end?.length ?? 0));
      return fits ? targets.map((one) => path.resolve(baseUrl ?? pathsBasePath, one.replace("*", middle))) : [];
    });
    const based = baseUrl && !Module.isBuiltin(name) ? [path.join(baseUrl, name)] : [];
    const names = /^[./]/.test(name) ? [name] : [...mapped, ...based];
    return names.flatMap((one) => [one.replace(/\.([mc]?)js$/, ".$1ts"), one.replace(/\.js$/, ".tsx"), one]);
  }
}

function withoutImportMeta(ts) {
  return (context) => {
    const visit = (node) =>
      ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword
        ? ts.factory.createIdentifier(META)
        : ts.visitEachChild(node, visit, context);
    return (source) => (source.text.includes("import.meta") ? visit(source) : source);
  };
}

function awaits(code) {
  try {
    if (code.includes("await")) vm.compileFunction(code);
    return false;
  } catch {
    return true;
  }
}

module.exports = { Compiler };
