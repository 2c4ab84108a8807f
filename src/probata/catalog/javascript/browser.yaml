# The DOM, jQuery, React and Angular.
version: 1

aliases:
  builtins.document.location: builtins.location
  "builtins.{$,jQuery}": jquery
  "{react-router-dom,@remix-run/react}": react-router
  isomorphic-dompurify: dompurify
  builtins.DOMPurify: dompurify

types:
  - {names: "@angular/common/http.HttpRequest"}
  - {names: builtins.PageURL, extends: builtins.URL}

attributes:
  - names: &address ["builtins.location.{href,hash,search,pathname}", "builtins.PageURL.{hash,search}", "builtins.document.{URL,documentURI,referrer}"]
    source: remote
    effect: &in-browser {mark: safe, detail: [ssrf, path-traversal, regex-injection], note: "is read in the browser, and not on a server"}
  - {names: ["builtins.location.{href,search,pathname}", "builtins.document.{URL,documentURI}"], source: remote, url_start: true, effect: *in-browser}
  - {names: *address, effect: {removes: '[ "<>]', note: is percent-encoded by the browser}}
  - {names: [builtins.location.href, "builtins.document.{URL,documentURI}"], type: builtins.PageAddress}
  - {names: builtins.PageURL.searchParams, source: remote, type: builtins.URLSearchParams, effect: *in-browser}
  - {names: "@angular/router.ActivatedRoute.snapshot", type: "@angular/router.ActivatedRoute"}
  - {names: "@angular/router.ActivatedRoute.{params,queryParams,paramMap,queryParamMap,fragment}", source: remote, effect: *in-browser}
  - {names: next/router.Router.query, source: remote, effect: *in-browser}
  - {names: "@angular/common/http.HttpRequest.url"}
  - {names: builtins.XMLHttpRequest.responseText, source: reply}
  - {names: builtins.WindowMessage.data, source: remote, effect: *in-browser}
  - {names: "builtins.WindowMessage.{origin,source}", sender_of: builtins.WindowMessage.data}

entries:
  # Not `MessageEvent`, which is also what a program's own workers and sockets send.
  - {id: message, takes: [builtins.WindowMessage], mapped_elsewhere: true}

calls:
  - {names: builtins.addEventListener, when: {0: [message]}, route: {entry: message, handler: 1}}
  - {names: builtins.PageAddress.split, only: {0: ["#", "?"]}, op: split-address}
  - {names: builtins.PageAddress.split, op: split}
  - {names: builtins.onmessage=, route: {entry: message, handler: 0}}

  - {names: "*.{innerHTML,outerHTML,srcdoc}=", sink: {xss: 0}}
  - {names: "*.insertAdjacentHTML", sink: {xss: 1}, passes: []}
  - {names: ["builtins.document.{write,writeln}", "*.{createContextualFragment,setHTMLUnsafe}", builtins.<markup>], sink: {xss: "*"}, passes: []}
  - {names: "builtins.{location.href=,location=,document.location=,location.assign,location.replace,open}", sink: {open-redirect: 0}, passes: []}
  - {names: ["*.{querySelector,querySelectorAll,getElementById,getElementsByName}", builtins.document.createElement], passes: []}
  - {names: "builtins.{localStorage,sessionStorage}.{getItem,setItem}", passes: []}

  - {names: jquery, sink: {xss: 0}, shape: body, text: '^\s*<', passes: []}
  - {names: "jquery.{html,append,prepend,before,after,replaceWith,wrap}", sink: {xss: 0}, shape: body, passes: [], returns: self}
  - {names: "jquery.{find,closest,parent,children,first,last,eq,filter,empty,addClass,removeClass,css,show,text}", passes: [], returns: self}
  - {names: "jquery.{get,getJSON,post,ajax}", source: reply}
  - {names: "jquery.{val,attr,prop,data}", passes: []}

  - {names: builtins.<render>, callback: {function: 0, arguments: 1}}
  - {names: "react.{useMemo,useEffect,useLayoutEffect}", callback: {function: 0}}
  - {names: "react.{useCallback,memo,forwardRef,use}", op: itself}
  - {names: react.useState, passes: [0]}
  - {names: ["react-router.{useParams,useSearchParams}", "next/navigation.{useParams,useSearchParams}"], source: remote, effect: *in-browser}
  - {names: next/router.useRouter, passes: [], returns: next/router.Router}
  - {names: next/router.Router.push, sink: {open-redirect: 0}, passes: []}

  - {names: "*.bypassSecurityTrust{Html,Script,Url,ResourceUrl}", sink: {xss: 0}, passes: []}
  - {names: "@angular/common/http.HttpClient.{get,post,put,patch,delete}", source: reply}
  - {names: "*.pipe", imports: rxjs, op: itself}
  - {names: "*.subscribe", when: {0.next: [given]}, callback: {function: 0.next, arguments: self}}
  - {names: "*.subscribe", callback: {function: 0, arguments: self}}

  - names: [dompurify.sanitize, sanitize-html, xss, xss.filterXSS]
    op: part
    operands: [0]
    effect: &purified {mark: purified, note: takes out the markup that can run script}
  - {names: &angular "@angular/platform-browser.DomSanitizer.sanitize", op: part, operands: [1]}
  - {names: *angular, only: {0: ["@angular/core.SecurityContext.HTML", 1]}, effect: *purified}
  - {names: *angular, only: {0: ["@angular/core.SecurityContext.URL", 4]}, effect: {mark: harmless-scheme, note: admits only harmless schemes}}
  - {names: "*.sanitize", imports: dompurify, op: part, operands: [0], effect: *purified}
  - {names: sanitize-html, when: {1.allowedTags: [false, script]}, effect: &open {mark: inserts, detail: [<script], note: is told to keep markup that can run script}}
  - {names: sanitize-html, when: {1.allowedAttributes: [false, &handler '~(?i)^on[a-z]+$']}, effect: *open}
  - {names: &purifiers "{dompurify,*}.sanitize", imports: dompurify, when: {1.ADD_ATTR: [*handler]}, effect: *open}
  - {names: *purifiers, imports: dompurify, when: {1.ALLOWED_ATTR: [*handler]}, effect: *open}
  - {names: *purifiers, imports: dompurify, when: {1.ADD_TAGS: [script]}, effect: *open}
  - {names: *purifiers, imports: dompurify, when: {1.ALLOWED_TAGS: [script]}, effect: *open}
  - names: [escape-html, "he.{encode,escape}", "html-entities.encode", html-escaper.escape, "entities.{encodeHTML,escapeUTF8}", escape-goat.htmlEscape]
    unless: {1.allowUnsafeSymbols: [true], 1.mode: [nonAsciiPrintableOnly]}
    op: escape-markup
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: serialize-javascript, op: part, effect: {mark: quoted, detail: [xss, code-injection], note: writes it as data}}
  - {names: serialize-javascript, unless: {1.unsafe: [true]}, effect: {escapes: '[\n\r/<>]', spelled: codes, note: writes it as data}}
  - {names: "feed.Feed.{rss2,atom1}", passes: [self], effect: {mark: purified, note: writes it as data}}
  - {names: [marked, "marked.{parse,marked,marked.parse}"], op: changed, effect: {mark: weak, note: is not made to stop markup}}
