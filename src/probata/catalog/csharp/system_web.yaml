# Classic ASP.NET: System.Web, MVC 5 and Web API 2, in the terms of ASP.NET Core.
version: 1

aliases:
  System.Web.HttpContext{,Base}: Microsoft.AspNetCore.Http.HttpContext
  System.Web.HttpRequest{,Base}: Microsoft.AspNetCore.Http.HttpRequest
  System.Web.HttpResponse{,Base}: Microsoft.AspNetCore.Http.HttpResponse
  System.Web.{Mvc.Controller,Http.ApiController,UI.{Page,UserControl,MasterPage}}: Microsoft.AspNetCore.Mvc.ControllerBase
  System.Web.HttpPostedFile{,Base}: Microsoft.AspNetCore.Http.IFormFile
  System.Web.{HtmlString,Mvc.MvcHtmlString}: Microsoft.AspNetCore.Html.HtmlString
  System.Web.HttpServerUtilityBase: System.Web.HttpServerUtility

attributes:
  - {names: Microsoft.AspNetCore.Http.HttpContext.Current, type: Microsoft.AspNetCore.Http.HttpContext}
  - {names: "Microsoft.AspNetCore.{Http.HttpContext,Mvc.ControllerBase}.Server", type: System.Web.HttpServerUtility}
  - {names: "Microsoft.AspNetCore.Http.HttpRequest.{Params,Files,InputStream,PathInfo,UserAgent,UrlReferrer,Unvalidated}", source: remote}
  - {names: Microsoft.AspNetCore.Http.HttpRequest.QueryString, type: System.Web.QueryValues}
  - {names: "System.Web.QueryValues.{AllKeys,Keys}", source: remote}
  - {names: "Microsoft.AspNetCore.Http.HttpRequest.{Url,RawUrl}", source: remote, url_start: true}

calls:
  - {names: Microsoft.AspNetCore.Http.HttpResponse.Write, sink: {xss: 0}, passes: []}
  - {names: "Microsoft.AspNetCore.Http.HttpRequest.[]", source: remote}
  # ASP.NET Core's query string is the text as it was sent. Only the classic one has entries, which are decoded.
  - {names: "System.Web.QueryValues.{[],<each>,Get,GetKey,GetValues}", source: remote}
  - {names: "System.Collections.Specialized.NameValueCollection.{[],Get,GetValues}", op: part, effect: {mark: decoded}}
  - {names: "Microsoft.AspNetCore.Http.HttpResponse.{WriteFile,TransmitFile}", sink: {path-traversal: 0}, passes: []}
  - {names: Microsoft.AspNetCore.Http.IFormFile.SaveAs, sink: {path-traversal: 0, unrestricted-upload: 0}, passes: []}
  - {names: Microsoft.AspNetCore.Html.HtmlString.Create, sink: {xss: 0}, passes: []}
  - {names: System.Web.HttpServerUtility.MapPath, op: same, operands: [0]}
