# Symfony: HttpFoundation, routing by attributes, controllers, Process and HttpClient.
version: 1

aliases:
  Symfony.Component.Routing.Annotation.Route: Symfony.Component.Routing.Attribute.Route
  Symfony.Component.HttpFoundation.{ParameterBag,HeaderBag}: Symfony.Component.HttpFoundation.InputBag

attributes:
  - {names: "Symfony.Component.HttpFoundation.Request.{query,request,cookies,headers,attributes}", type: Symfony.Component.HttpFoundation.InputBag}
  - {names: Symfony.Component.HttpFoundation.Request.files, type: Symfony.Component.HttpFoundation.FileBag}

parameters:
  - {names: request, imports: Symfony, type: Symfony.Component.HttpFoundation.Request}

entries:
  - {id: symfony, rest: remote, validated: true, narrow: &digits '\{(\w+)<\\d\+>', converters: {*digits : '[\d]'}}

calls:
  - {names: Symfony.Component.Routing.Attribute.Route, route: {entry: symfony, path: 0, handler: 1}}
  - {names: Symfony.Component.HttpFoundation.Request.createFromGlobals, returns: Symfony.Component.HttpFoundation.Request}
  - {names: "Symfony.Component.HttpFoundation.RequestStack.get{Current,Main}Request", returns: Symfony.Component.HttpFoundation.Request}
  - {names: "Symfony.Component.HttpFoundation.Request.{get,getContent,toArray,getQueryString}", source: remote}
  - {names: "Symfony.Component.HttpFoundation.Request.{getUri,getRequestUri,getPathInfo}", source: remote, url_start: true}
  - {names: Symfony.Component.HttpFoundation.Request.getPayload, returns: Symfony.Component.HttpFoundation.InputBag}
  - {names: "Symfony.Component.HttpFoundation.InputBag.{get,getString,all,keys,()}", source: remote}
  - {names: "Symfony.Component.HttpFoundation.InputBag.{getInt,getBoolean,getDigits,getAlpha,getAlnum,getEnum,has}", passes: []}
  - {names: Symfony.Component.HttpFoundation.FileBag.get, passes: [], returns: Symfony.Component.HttpFoundation.File.UploadedFile}
  - names: Symfony.Component.HttpFoundation.File.UploadedFile.getClientOriginal{Name,Extension}
    source: remote
    effect: {removes: '[/]', note: keeps only the last part of the path}
  - names: Symfony.Component.HttpFoundation.File.UploadedFile.{move,storeAs,storePubliclyAs}
    sink: {unrestricted-upload: 1|name}
    input: getClientOriginal
  - {names: Symfony.Component.HttpFoundation.File.UploadedFile.move, sink: {path-traversal: 0|directory}, passes: []}

  - {names: &responses "Symfony.Component.HttpFoundation.Response{,.setContent}", passes: []}
  - names: *responses
    unless: {2.Content-Type: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    because: the response's content type is not HTML
    sink: {xss: 0|content}
    shape: body
  - names: [Symfony.Component.HttpFoundation.RedirectResponse, Illuminate.Http.RedirectResponse, Symfony.Bundle.FrameworkBundle.Controller.AbstractController.redirect]
    sink: {open-redirect: 0|url}
    passes: []
  - names: [Symfony.Component.HttpFoundation.BinaryFileResponse, Symfony.Bundle.FrameworkBundle.Controller.AbstractController.file]
    sink: {path-traversal: 0|file}
    passes: []
  - names:
      - "{Symfony.Component.HttpFoundation,Illuminate.Http}.JsonResponse"
      - Symfony.Bundle.FrameworkBundle.Controller.AbstractController.{render,renderView,json,redirectToRoute,generateUrl}
    passes: []

  - {names: Symfony.Component.Process.Process, sink: {command-injection: 0|command}, shape: argv, passes: []}
  - {names: Symfony.Component.Process.Process.fromShellCommandline, sink: {command-injection: 0|command}, passes: []}
  - {names: "Symfony.Component.ExpressionLanguage.ExpressionLanguage.{evaluate,compile}", sink: {code-injection: 0|expression}, passes: []}
  - {names: "Symfony.Component.Filesystem.Filesystem.{dumpFile,appendToFile,readFile,remove,copy,rename,mkdir}", sink: {path-traversal: 0}, passes: []}
  - {names: Symfony.Component.HttpClient.HttpClient.create, passes: [], returns: Symfony.Contracts.HttpClient.HttpClientInterface}
  - {names: Symfony.Component.HttpClient.HttpClient.create, only: {0.verify_peer: [false]}, flag: unverified-tls}
  - {names: Symfony.Contracts.HttpClient.HttpClientInterface.request, sink: {ssrf: 1|url}, source: reply}
  - {names: Symfony.Contracts.HttpClient.HttpClientInterface.request, only: {2.verify_peer: [false]}, flag: unverified-tls}
