# ASP.NET Core's controllers, minimal APIs, Razor, SignalR and authorization. The front end writes each action's route as
# a call of `<action>`, and a property that the request fills as one of `<bound>`.
version: 1

aliases:
  Microsoft.AspNetCore.Mvc.{Controller,ViewComponent}: &controller Microsoft.AspNetCore.Mvc.ControllerBase
  Microsoft.AspNetCore.Mvc.RazorPages.PageModel: *controller
  Microsoft.AspNetCore.Http.TypedResults: Microsoft.AspNetCore.Http.Results
  Microsoft.AspNetCore.Http.DefaultHttpContext: &context Microsoft.AspNetCore.Http.HttpContext
  Microsoft.AspNetCore.Mvc.Filters.{ActionExecuting,ActionExecuted,AuthorizationFilter,ResourceExecuting,Exception}Context: Microsoft.AspNetCore.Mvc.ActionContext
  Microsoft.AspNetCore.Http.{EndpointFilterInvocationContext,IHttpContextAccessor}: Microsoft.AspNetCore.Mvc.ActionContext
  # In a controller's file the bare name is the controller's method, and before a dot it is the class.
  Microsoft.AspNetCore.Mvc.ControllerBase.File: System.IO.File

types:
  - names:
      - Microsoft.AspNetCore.Mvc.FromServices
      - Microsoft.AspNetCore.Http.Http{Context,Request,Response}
      - Microsoft.AspNetCore.Identity.{User,SignIn,Role}Manager
      - Microsoft.AspNetCore.Routing.LinkGenerator
      - System.{TimeProvider,Threading.CancellationToken,Security.Claims.ClaimsPrincipal,Net.Http.HttpClient}
    injected: true
  - {names: System.Net.Mime.MediaTypeNames}

entries:
  - id: aspnet
    rest: remote
    validated: true
    narrow: '\{(\w+)(?::[^}:]+)*:(?:int|long|bool|guid|decimal|double|float|datetime|alpha|(?:range|min|max)\([^}:]*\))[:?=}]'

attributes:
  - {names: ["Microsoft.AspNetCore.Mvc.{ControllerBase,ActionContext}.HttpContext", Microsoft.AspNetCore.Mvc.Razor.RazorPage.Context], type: *context}
  - {names: "Microsoft.AspNetCore.{Mvc.ControllerBase,Mvc.Razor.RazorPage,Http.HttpContext}.Request", type: Microsoft.AspNetCore.Http.HttpRequest}
  - {names: "Microsoft.AspNetCore.{Mvc.ControllerBase,Http.HttpContext}.Response", type: Microsoft.AspNetCore.Http.HttpResponse}
  - {names: "Microsoft.AspNetCore.Http.Http{Request,Response}.HttpContext", type: *context}
  - {names: "Microsoft.AspNetCore.{Mvc.ControllerBase,Mvc.Razor.RazorPage,Http.HttpContext}.User", type: System.Security.Claims.ClaimsPrincipal}
  - {names: "Microsoft.AspNetCore.Mvc.{ControllerBase,Razor.RazorPage}.Url", type: Microsoft.AspNetCore.Mvc.IUrlHelper}
  - {names: Microsoft.AspNetCore.Mvc.Razor.RazorPage.Html, type: Microsoft.AspNetCore.Mvc.Rendering.IHtmlHelper}
  - {names: Microsoft.AspNetCore.Mvc.Razor.RazorPage.Json, type: Microsoft.AspNetCore.Mvc.Rendering.IJsonHelper}
  - {names: Microsoft.AspNetCore.Http.HttpContext.Session, type: Microsoft.AspNetCore.Http.ISession}
  - {names: "Microsoft.AspNetCore.Http.HttpRequest.{Query,Form,Headers,Cookies,RouteValues,Body,BodyReader,ContentType}", source: remote}
  - {names: Microsoft.AspNetCore.Http.HttpRequest.QueryString, source: remote, effect: {removes: '[\s"<>]', note: leaves it as encoded as the browser sent it}}
  - {names: Microsoft.AspNetCore.Http.HttpRequest.QueryString, effect: {mark: starts, detail: ["?"], note: starts with a question mark}}
  - {names: Microsoft.AspNetCore.Http.HttpRequest.Path, source: remote, url_path: true, type: Microsoft.AspNetCore.Http.PathString}
  # As text, a path is encoded again. Its value is not.
  - {names: Microsoft.AspNetCore.Http.HttpRequest.Path, effect: {admits: '[\w!$&''()*+,./:;=@~%-]', spelled: percent, note: encodes its punctuation}}
  - {names: Microsoft.AspNetCore.Http.PathString.Value, same: true, effect: {mark: decoded, detail: ["%"]}}
  - {names: Microsoft.AspNetCore.Http.HttpResponse.Headers, type: Microsoft.AspNetCore.Http.ResponseHeaders}
  - {names: Microsoft.AspNetCore.Http.HttpResponse.Cookies, type: Microsoft.AspNetCore.Http.IResponseCookies}
  - {names: Microsoft.AspNetCore.Http.IFormFile.FileName, source: remote, distinct: true}
  - {names: System.Net.Mime.MediaTypeNames.Text.Html, constant: text/html}
  - {names: System.Net.Mime.MediaTypeNames.Text.Plain, constant: text/plain}
  - {names: System.Net.Mime.MediaTypeNames.Application.Json, constant: application/json}

calls:
  - {names: Microsoft.AspNetCore.Mvc.<action>, route: {entry: aspnet, path: 0}}
  - {names: "*.Map{Get,Post,Put,Patch,Delete,Methods}", route: &minimal {entry: aspnet, path: 0, handler: -1}}
  - {names: "*.Map{,Fallback}", only: {0: ["~^/"]}, route: *minimal}
  - {names: Microsoft.AspNetCore.Mvc.<bound>, source: remote}
  - {names: "Microsoft.AspNetCore.Http.HttpRequest.Read{Form,FromJson}Async", source: remote}
  - {names: Microsoft.AspNetCore.Http.HttpContext.GetRouteValue, source: remote}
  - {names: "Microsoft.AspNetCore.Http.HttpRequest.Get{DisplayUrl,EncodedUrl,EncodedPathAndQuery}", source: remote, url_start: true}
  - {names: Microsoft.AspNetCore.Http.IFormFile.OpenReadStream, passes: [self]}
  - {names: "Microsoft.AspNetCore.Http.IFormFile.CopyTo{,Async}", passes: [self], fills: 0}
  - {names: "Microsoft.AspNetCore.Http.ISession.Set{,String}", sink: {trust-boundary: 0}}
  - {names: "Microsoft.AspNetCore.{Http.ISession,Identity.{User,SignIn,Role}Manager}.<any>", passes: []}
  - {names: System.Security.Claims.ClaimsPrincipal.<any>, passes: [self]}

  # Redirects.
  - names:
      - Microsoft.AspNetCore.Mvc.{ControllerBase.Redirect{,Permanent}{,PreserveMethod},RedirectResult}
      - Microsoft.AspNetCore.Http.{Results,HttpResponse}.Redirect{,Permanent}
      - Microsoft.AspNetCore.Http.ResponseHeaders.Location=
      - Microsoft.AspNetCore.Components.NavigationManager.NavigateTo
    sink: {open-redirect: 0|url}
    passes: []
  - names: ["{Microsoft.AspNetCore.Mvc.IUrlHelper,Microsoft.AspNetCore.Http.HttpResults.RedirectHttpResult,*}.IsLocalUrl", "{Duende.IdentityServer,IdentityServer4}.Services.IIdentityServerInteractionService.IsValidReturnUrl"]
    guard: {mark: known-host, note: admits only a path on this site}
  - {names: Microsoft.AspNetCore.Mvc.IUrlHelper.Content, op: same, operands: [0]}
  - names:
      - Microsoft.AspNetCore.Mvc.IUrlHelper.{Action,ActionLink,Page,PageLink,RouteUrl,Link}
      - Microsoft.AspNetCore.Routing.LinkGenerator.<any>
      - Microsoft.AspNetCore.Mvc.ControllerBase.{LocalRedirect{,Permanent},RedirectTo{Action,Page,Route}{,Permanent}}
      - Microsoft.AspNetCore.Mvc.Rendering.IJsonHelper.Serialize
    passes: []
  - {names: Microsoft.AspNetCore.WebUtilities.QueryHelpers.AddQueryString, op: same}

  # Bodies. Text and objects that a handler returns are sent as plain text and as JSON.
  - names: Microsoft.AspNetCore.{Mvc.ControllerBase.Content,Http.Results.{Content,Text}}
    when: {1|contentType: &markup ['~(?i)^[^;]*(html|svg|\bxml\b)']}
    sink: {xss: 0|content}
  - {names: "*.ContentType=", when: {0: *markup}, only: &result {self: [Microsoft.AspNetCore.Mvc.ContentResult]}, sink: {xss: self.Content}}
  - {names: "*.Content=", when: {self.ContentType: *markup}, only: *result, sink: {xss: 0}}
  - {names: Microsoft.AspNetCore.Mvc.ContentResult, returns: Microsoft.AspNetCore.Mvc.ContentResult}
  - {names: Microsoft.AspNetCore.Http.HttpResponse.WriteAsync, sink: {xss: 0}, shape: body, passes: []}
  - names: Microsoft.AspNetCore.Http.HttpResponse.ContentType=
    only: {0: ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    then: {mark: safe, detail: [xss], note: gives the response a type that is not markup}
  - names: Microsoft.AspNetCore.Http.HttpResponse.ContentType=
    unless: {0: ["~/."]}
    then: {mark: conditional, detail: [xss], note: sets a content type that may not be HTML}
  - {names: "Microsoft.AspNetCore.Http.ResponseHeaders.{Add,Append,TryAdd,[]=}", when: {0: ["~(?i)^location$"]}, sink: {open-redirect: 1}}
  - {names: [Microsoft.AspNetCore.Mvc.ControllerBase.PhysicalFile, Microsoft.AspNetCore.Mvc.PhysicalFileResult, "Microsoft.AspNetCore.Http.{Results.PhysicalFile,HttpResponse.SendFileAsync}"], sink: {path-traversal: 0}, passes: []}
  - {names: Microsoft.AspNetCore.Http.Results.File, sink: {path-traversal: 0}, text: "/", passes: []}
  - {names: System.IO.File, passes: []}

  # Razor encodes what it prints. The front end puts the markup that leads up to an output before it.
  - {names: Microsoft.AspNetCore.Mvc.Razor.RazorPage.WriteLiteral, sink: {xss: 0}, passes: []}
  - {names: Microsoft.AspNetCore.Mvc.Razor.RazorPage.Write, passes: []}
  - {names: Microsoft.AspNetCore.Mvc.Razor.RazorPage.Encode, effect: {escapes: '[&<>"''+\n\r\t]', spelled: entities, note: escapes it for HTML}}
  - names:
      - Microsoft.AspNetCore.Mvc.Rendering.IHtmlHelper.Raw
      - Microsoft.AspNetCore.{Html.HtmlString,Components.MarkupString}
      - "*.{AppendHtml,AppendHtmlLine,SetHtmlContent}"
    sink: {xss: 0}
    passes: []
  - {names: "*.AddMarkupContent", sink: {xss: 1}, passes: []}
  - {names: Microsoft.AspNetCore.Mvc.Rendering.IHtmlHelper.Encode, passes: [0], effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: Microsoft.AspNetCore.Mvc.Rendering.IHtmlHelper.<any>, passes: []}

  # Settings.
  - {names: "*.UseDirectoryBrowser", flag: directory-listing}
  - {names: "*.Secure=", only: {0: [false], self: &cookie [Microsoft.AspNetCore.Http.CookieOptions]}, flag: cookie-without-secure}
  - {names: "*.HttpOnly=", only: {0: [false], self: *cookie}, flag: cookie-without-httponly, seldom: true}
  - {names: Microsoft.AspNetCore.Http.CookieOptions, returns: Microsoft.AspNetCore.Http.CookieOptions}
  - {names: Microsoft.AspNetCore.Http.IResponseCookies.<any>, passes: []}

# The front end writes a policy that it could read as what that demands.
guards:
  - {names: "[Authorize]", demands: login}
  - {names: "[Authorize(Policy)]", demands: role}

identity:
  - names:
      - Microsoft.AspNetCore.Mvc.ControllerBase.User
      - "{HttpContext,Context}.{User,UserIdentifier}"
      - "{GetUserId,GetUserAsync}"
