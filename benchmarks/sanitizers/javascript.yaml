file: probes.js
install: |
  echo '{"private": true}' > package.json
  npm install --silent --ignore-scripts --no-package-lock any-shell-escape@0.1.1 ejs@7.0.2 entities@9.0.0 escape-goat@4.0.0 \
    escape-html@1.0.3 escape-string-regexp@4.0.0 filenamify@4.3.0 handlebars@4.7.10 he@1.2.0 html-entities@2.6.3 \
    html-escaper@3.0.3 lodash@4.18.1 mysql2@3.27.0 pg@8.23.1 pg-format@1.0.4 sanitize-filename@1.6.5 sanitize-html@2.17.5 \
    semver@7.8.6 serialize-javascript@7.1.7 shell-escape@0.2.0 shell-quote@1.12.1 shescape@2.1.12 slugify@1.6.9 \
    uuid@14.0.3 validator@13.15.35 xss@1.0.17 dompurify@3.5.2 jsdom@24.1.3 mongodb@6.22.0 feed@4.2.2
run: node --no-warnings probes.js
always: "true"
imports: |
  const net = require("net"), path = require("path"), querystring = require("querystring"), he = require("he");
  const ejs = require("ejs"), entities = require("entities"), handlebars = require("handlebars"), xss = require("xss");
  const lodash = require("lodash"), mysql = require("mysql2"), pg = require("pg"), semver = require("semver");
  const uuid = require("uuid"), validator = require("validator"), mongodb = require("mongodb");
audited:
  start: |
    const { exec } = require("child_process"), app = require("express")(), dompurify = require("dompurify");
  each: |
    app.get("/NUMBER/:x", (req, res) => { const x = req.params.x; if (CHECK) exec(RESULT); });
executed:
  start: |
    const probes = [], dompurify = require("dompurify")(new (require("jsdom").JSDOM)("").window);
  each: |
    probes.push((x) => ((CHECK) ? RESULT : null));
  end: |
    const answers = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => {
      const [number, given] = line.split(" ");
      try {
        const result = probes[number](Buffer.from(given, "hex").toString());
        return result === null ? "-" : Buffer.from(String(result)).toString("hex");
      } catch {
        return "-";
      }
    });
    console.log(answers.join("\n"));

probes:
  # Values with no free text.
  - {names: ["builtins.{Number,parseInt,parseFloat,BigInt,Number.parseInt,Number.parseFloat}", "lodash.{toNumber,toInteger}"], samples: &number ["12"]}
  - {names: builtins.Date, gives: new Date(x), samples: ["2020-01-02"], frame: '\([A-Za-z ]+\)$'}
  - {names: builtins.isFinite, checks: NAME(x), samples: *number}
  - {names: ["builtins.Number.{isInteger,isSafeInteger,isFinite}", "lodash.is{Number,Integer}"], checks: ["x === '12' || NAME(x)", NAME(Number(x))], samples: *number}
  - {names: [builtins.isNaN, builtins.Number.isNaN], checks: ["!NAME(x)", "!NAME(Number(x))", "!NAME(parseInt(x))"], samples: *number}
  - {names: builtins.<typeof>, checks: ['x === "ab" || typeof x === "number"']}
  - {names: mongodb.ObjectId, gives: new NAME(x), samples: &object [0123456789abcdef01234567]}
  - {names: "validator.is{Int,Float,Numeric,Port,Boolean,Hexadecimal}", checks: NAME(x), samples: ["1", "12"]}
  - {names: validator.isMongoId, checks: NAME(x), samples: *object}
  - {names: [validator.isUUID, uuid.validate], checks: NAME(x), samples: [12345678-1234-4234-8234-123456789abc]}
  - {names: "validator.is{Alpha,Alphanumeric}", checks: [NAME(x), 'NAME(x, "en-US", { ignore: " ''" })', 'NAME(x, "en-US", { ignore: " -" })']}
  - {names: validator.isSlug, checks: NAME(x), samples: [ab-cd]}
  - {names: validator.isFQDN, checks: NAME(x), samples: [ab.example]}
  - {names: [validator.isIP, "net.isIP{,v6}"], checks: NAME(x), samples: ["fe80::1", "fe80::1%a", 10.0.0.1]}
  - {names: net.isIPv4, checks: NAME(x), samples: [10.0.0.1]}
  - {names: [semver.valid, validator.isSemVer], checks: NAME(x), samples: [1.2.3-a], frame: '^\s+|\s+$'}

  # Pages.
  - {names: ["he.{encode,escape}", "entities.{encodeHTML,escapeUTF8}", "{lodash,validator}.escape", "handlebars.{,Utils.}escapeExpression", ejs.escapeXML, xss, xss.filterXSS, dompurify.sanitize]}
  - {names: he.encode, gives: "NAME(x, { allowUnsafeSymbols: true })"}
  - {names: [escape-html, sanitize-html, escape-string-regexp, sanitize-filename, filenamify, slugify], gives: require("NAME")(x)}
  - {names: serialize-javascript, gives: [require("NAME")(x), 'require("NAME")(x, { unsafe: true })']}
  - {names: sanitize-html, gives: ['require("NAME")(x, { allowedTags: false, allowVulnerableTags: true })', 'require("NAME")(x, { allowedAttributes: false, allowedTags: ["img"] })']}
  - {names: dompurify.sanitize, gives: 'NAME(x, { ADD_ATTR: ["onerror"] })'}
  - {names: "*.sanitize", gives: "Reflect.get({ dompurify }, 'dompurify').sanitize(x)"}
  - {names: html-entities.encode, gives: ['require("html-entities").encode(x)', 'require("html-entities").encode(x, { mode: "nonAsciiPrintableOnly" })']}
  - {names: "feed.Feed.{rss2,atom1}", gives: 'new (require("feed").Feed)({ id: x, title: x, description: x, updated: new Date(0) }).LAST()'}
  - {names: html-escaper.escape, gives: require("html-escaper").escape(x)}
  - {names: escape-goat.htmlEscape, gives: require("escape-goat").htmlEscape(x)}

  # Encodings.
  - {names: ["builtins.{JSON.stringify,encodeURIComponent,encodeURI,escape,btoa}", querystring.escape, lodash.escapeRegExp]}
  - {names: lodash/escapeRegExp, gives: require("lodash/escapeRegExp")(x)}
  - {names: "*.toString", gives: ['Buffer.from(x).toString("hex")', 'Buffer.from(x).toString("base64url")']}
  - {names: querystring.stringify, gives: "NAME({ k: x })", frame: ^k=}
  - {names: builtins.URLSearchParams.toString, gives: "new URLSearchParams({ k: x }).toString()", frame: ^k=}
  - {names: builtins.URL.pathname, gives: 'new URL(x, "http://a.example").pathname', samples: [/a/b], frame: '^(?!/).*'}  # The frame is the path of an address with no host, such as `a:b`.

  # Paths, commands and queries.
  - {names: "path.{basename,extname,normalize}", samples: [a.b]}
  - {names: "path.{join,resolve,normalize}", gives: 'NAME("/", x)'}
  - {names: path.isAbsolute, checks: "!NAME(x)"}
  - {names: slugify, gives: ['require("NAME")(x, { strict: true })', 'require("NAME")(x, { remove: /[*]/g })']}
  - {names: shell-quote.quote, gives: 'require("shell-quote").quote([x])'}
  - {names: [shell-escape, any-shell-escape], gives: 'require("NAME")([x])'}
  - {names: shescape.Shescape.quote, gives: 'new (require("shescape").Shescape)({ shell: "sh" }).quote(x)'}
  - {names: ["mysql.{escape,escapeId}", "pg.escape{Literal,Identifier}"]}
  - {names: "sql.Connection.{escape,escapeId}", gives: "mysql.createPool({}).LAST(x)"}
  - {names: "sql.Connection.escape{Literal,Identifier}", gives: "new pg.Client().LAST(x)"}
  - {names: "pg-format.{literal,ident}", gives: require("pg-format").LAST(x)}

  # Replacements and tests that are known by their patterns.
  - names: "*.replace"
    gives:
      - x.replace(/'/g, "'\\''")
      - x.replace(/^(\.\.(\/|\\|$))+/, "")
      - x.replace(/\.{2,}/g, "")
      - x.replace(/^\/+/, "/")
      - x.replace(/^\/+/, "")
  - {names: "*.replaceAll", gives: 'x.replaceAll(/''/g, "''\\''''")'}
  - {names: "*.{test,exec}", checks: ["!/^-/.LAST(x)", '!/^\.\./.LAST(x)', '!/\.\./.LAST(x)', '!/__proto__/.LAST(x)']}
  - {names: "*.match", checks: ["!x.match(/^-/)", '!x.match(/^\.\./)', '!x.match(/\.\./)', "!x.match(/__proto__/)"]}
  - {names: "*.{includes,startsWith}", checks: '!x.LAST("__proto__")'}
  - {names: "*.has", checks: '!new Set(["__proto__"]).has(x)'}
  - {names: lodash.includes, checks: '!NAME(["__proto__"], x)'}
  - {names: builtins.<comparison>, checks: 'x !== "__proto__"'}

read:
  Angular 21.2.28: "@angular/platform-browser.DomSanitizer.sanitize"
  is-path-inside 4.0.0: is-path-inside
  mongo-sanitize 1.1.0: mongo-sanitize
  Mongoose, of no stated version: mongoose.sanitizeFilter
  Nest 12.7.2: nest.{Body,Param,Query}
  resolve-path 1.4.0: resolve-path

assumed:
  A request's own address has a host, so its dots are resolved: builtins.URL.pathname
  It is a test or a conversion to a string: [builtins.String, builtins.<typeof>, "*.toString", lodash.isString]
  It is read in a browser, which encodes an address as the probed `URL` does:
    - builtins.{location.{href,hash,search,pathname},document.{URL,documentURI,referrer},WindowMessage.data}
    - builtins.PageURL.{hash,search,searchParams}
    - "@angular/router.ActivatedRoute.{params,queryParams,paramMap,queryParamMap,fragment}"
    - "{react-router,next/navigation}.{useParams,useSearchParams}"
    - next/router.Router.query
    - vue-router.Route.{query,params,hash}
    - $app/state.page.params
  It is another version's name or package for what is probed:
    - builtins.RegExp.escape
    - lodash{.contains,.escaperegexp,/escaperegexp,:escapeRegExp,:escaperegexp}
    - shescape.quote
  A folder's listing holds only names: fs.readdir{,Sync,Async}
