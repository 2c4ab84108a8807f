# What a report names as not checked. Any other text that is neither analysed nor inert is named too, by its
# language or its suffix.
version: 1

# Formats that no check reads, and that a file's suffix does not give away. The first that fits counts.
formats:
  - name: lock files
    path: '(?:^|[/.-])lock(?:file|b|\.json|\.ya?ml|\.hcl)$|\.lock$|(?:^|/)package\.resolved$'
    category: cve_dependency
  - {name: Serverless Framework, path: '(?:^|/)serverless\.(?:ya?ml|json)$', category: iac_misconfig, despite_a_check: true}
  - name: fragments of CloudFormation
    path: '\.(?:ya?ml|json|template|cfn)$'
    text: 'AWSTemplateFormatVersion|Type["'']?[ \t]*:[ \t]*["'']?AWS::'
    category: iac_misconfig
  - {name: Azure Resource Manager, path: '\.jsonc?$', text: '[dD]eploymentTemplate\.json', category: iac_misconfig}
  - name: Terraform variable files
    path: '(?<!\.auto)(?<!/terraform)(?<!^terraform)\.tfvars(?:\.json)?$'
    category: iac_misconfig
    despite_a_check: true
  - name: policies in other files
    path: '\.(?:tf|tofu)(?:\.json)?$'
    text: 'policy(?:[ \t]*=|"[ \t]*:)[ \t]*(?:"\$\{)?(?:template)?file\('
    category: iac_misconfig
    despite_a_check: true
  - {name: Pulumi YAML, path: '(?:^|/)pulumi\.ya?ml$', text: '(?m)^resources:', category: iac_misconfig}
  - name: IAM policies
    path: '\.(?:json|ya?ml)$'
    text: 'Effect["'']?[ \t]*:[ \t]*["'']?Allow'
    category: iac_misconfig
  - {name: ECS tasks, path: '\.json$', text: '"containerDefinitions"', category: iac_misconfig}
  - {name: Firebase rules, path: '\.json$', text: '"\.(?:read|write)"[ \t]*:', category: iac_misconfig}
  - name: Ansible
    path: '\.ya?ml$'
    text: '(?m)^(?:- name:.*\n  |- )hosts:|ansible\.builtin\.|^ +become(?:_user)?:'
    category: iac_misconfig
  - {name: GitLab CI, path: '\.gitlab-ci\.ya?ml$', category: iac_misconfig, despite_a_check: true}
  - name: commands in YAML
    path: '\.ya?ml$'
    text: '(?m)^ *+(?:- (?:run|script|bash|shell|pwsh|powershell):|(?:(?:before_|after_)?script|commands|cmds|runcmd):[ \t]*+(?:[|>\[]|\n *+- ))'
    category: iac_misconfig
  - {name: MyBatis mappers, path: '\.xml$', text: '<mapper[\s>]', read_with: java}
  - {name: MyBatis mappers, path: '\.xml$', text: '<sqlMap[\s>]'}
  - {name: XML, path: '\.xml$', text: '<(?:struts(?:-config)?|web-app|web-fragment)[\s>]', read_with: java}
  - name: SQL routines and grants
    path: '\.sql$'
    text: '(?im)\b(?:create|alter)\s+(?:or\s+(?:replace|alter)\s+)?(?:definer\s*=\s*\S+\s+)?(?:function|proc(?:edure)?|package|trigger|policy)\b|^[ \t]*+(?:grant|exec(?:ute)?)\s|\brow level security\b'
  - {name: SVG with scripts, path: '\.svg$', text: '(?i)<script[\s>]|\son(?:load|error|click|begin)\s*=|javascript:'}
  - {name: PHP in HTML, path: '\.x?html?$', text: '<\?(?i:php\s|=)'}
  - {name: Thymeleaf, path: '\.html?$', text: '\s(?:th:|data-th-)[a-z]+\s*=', read_with: java}
  - {name: Vue templates, path: '\.html?$', text: '\sv-html\s*='}
  - {name: Go templates, path: '\.html?$', text: '\{\{-? ?(?:\.[A-Za-z]|(?:if|range|with) [.$]|define "|template "|end ?-?\}\})'}
  # Mustache prints `{{.}}` too, inside a section.
  - {name: Go templates, path: '\.html?$', text: '(?s)\A(?!.*\{\{#).*?\{\{-? ?\. ?-?\}\}'}
  - name: code in templates
    path: '\.(?:ejs|html?)$'
    text: '<%(?!#)(?:(?!%>|<%)[\s\S])*?\b(?:eval|require|import|Function|execSync|query)\('

templates:
  python: [.html, .htm, .xhtml, .j2, .jinja, .jinja2, .djhtml]
  javascript: [.html, .htm, .ejs, .hbs, .handlebars, .mustache, .njk, .pug, .jade]
  java: [.jsp, .jspf, .ftl, .ftlh]
  php: [.twig]
  rust: [.html, .htm, .tera, .hbs, .j2, .jinja]

# A framework counts as modelled when the library models, the user's among them, have a row under one of its imports.
languages:
  csharp:
    route: '\b(?:Get|Post|Put|Patch|Delete)\(\s*"/[^"\n]*",\s*(?:async\s+)?(?:\w+|\([^()\n]*\))\s*=>'
    frameworks:
      - {name: ASP.NET Core, imports: [Microsoft.AspNetCore.Mvc]}
      - {name: Azure Functions, imports: [Microsoft.Azure.Functions.Worker, Microsoft.Azure.WebJobs]}
      - {name: FastEndpoints, imports: [FastEndpoints]}
      - {name: gRPC, imports: [Grpc.Core], text: '\bServerCallContext\b'}
      - {name: Hot Chocolate, imports: [HotChocolate]}
      - {name: Nancy, imports: [Nancy]}
      - {name: ServiceStack, imports: [ServiceStack.Web, ServiceStack.Host]}
      - {name: WCF, imports: [CoreWCF], text: '\[OperationContract\b'}
  python:
    route: '(?m)^[ \t]*+@[\w.]*(?:get|post|put|patch|delete|route)\(\s*[rf]?["'']/'
    frameworks:
      - {name: aiohttp, imports: [aiohttp.web]}
      - {name: BlackSheep, imports: [blacksheep]}
      - {name: Bottle, imports: [bottle]}
      - {name: Chalice, imports: [chalice]}
      - {name: CherryPy, imports: [cherrypy]}
      - {name: Django, imports: [django, rest_framework]}
      - {name: Django Ninja, imports: [ninja.NinjaAPI, ninja.Router, ninja_extra]}
      - {name: Emmett, imports: [emmett]}
      - {name: Esmerald, imports: [esmerald, ravyn, lilya]}
      - {name: Falcon, imports: [falcon]}
      - {name: FastAPI, imports: [fastapi, starlette]}
      - {name: FastHTML, imports: [fasthtml]}
      - {name: Flask, imports: [flask, quart]}
      - {name: Frappe, imports: [frappe]}
      - {name: Azure Functions, imports: [azure.functions]}
      - {name: hug, imports: [hug]}
      - {name: Litestar, imports: [litestar]}
      - {name: Masonite, imports: [masonite]}
      - {name: Microdot, imports: [microdot]}
      - {name: Morepath, imports: [morepath]}
      - {name: NiceGUI, imports: [nicegui]}
      - {name: Odoo, imports: [odoo.http]}
      - {name: Pecan, imports: [pecan]}
      - {name: py4web, imports: [py4web, gluon]}
      - {name: Pyramid, imports: [pyramid]}
      - {name: Reflex, imports: [reflex]}
      - {name: Robyn, imports: [robyn]}
      - {name: Sanic, imports: [sanic]}
      - {name: Tornado, imports: [tornado.web]}
      - {name: TurboGears, imports: [tg.expose, tg.TGController]}
      - {name: Zope, imports: [zope.publisher, Products.Five]}
  javascript:
    # The models know a handler that starts with `req`, whatever calls it.
    route: '\.(?:get|post|put|patch|delete|all)\(\s*["''`]/[^"''`\n]*["''`],\s*(?:async\s*)?(?!\(?\s*+(?:req|_|ctx\b|data\b|res|err))(?:\w++\s*+=>|(?:function\s*+\w*+\s*+)?\(\s*+(?!req|_|ctx\b|\)|data\b|res|err)[\w{][^()\n]*\)\s*(?:=>|\{))'
    server_modules: [child_process, cluster, dgram, fs, http, http2, https, net, tls, worker_threads]
    frameworks:
      - {name: AdonisJS, imports: ["@adonisjs/core", "@ioc:Adonis"]}
      - {name: Apollo Server, imports: ["@apollo/server", apollo-server, apollo-server-express]}
      - {name: Azure Functions, imports: ["@azure/functions"]}
      - {name: Egg, imports: [egg, "@midwayjs/core"]}
      - {name: Elysia, imports: [elysia]}
      - {name: Express, imports: [express]}
      - {name: Fastify, imports: [fastify]}
      - {name: Feathers, imports: ["@feathersjs/feathers"]}
      - {name: GraphQL Yoga, imports: [graphql-yoga]}
      - {name: h3, imports: [h3, nitropack], text: '\bdefineEventHandler\('}
      - {name: hapi, imports: ["@hapi/hapi", hapi]}
      - {name: Hono, imports: [hono]}
      - {name: Koa, imports: [koa, "@koa/router", koa-router]}
      - {name: LoopBack, imports: ["@loopback/rest"]}
      - {name: Meteor, imports: [meteor/meteor]}
      - {name: NestJS, imports: ["@nestjs/common"]}
      - {name: Next.js, imports: [next]}
      - {name: Oak, imports: ["@oak/oak", "jsr:@oak/oak"]}
      - {name: Remix, imports: ["@remix-run/node", "@remix-run/cloudflare", "@react-router/node"]}
      - {name: routing-controllers, imports: [routing-controllers]}
      - {name: SvelteKit, imports: ["@sveltejs/kit"]}
      - {name: tRPC, imports: ["@trpc/server"]}
      - {name: Ts.ED, imports: ["@tsed/common", "@tsed/platform-params"]}
      - {name: tsoa, imports: [tsoa]}
  java:
    route: '\b(?:get|post|put|patch|delete|route)\(\s*"/[^"\n]*",\s*(?:\(?[\w, ]+\)?\s*->|\w+::)|@(?:Get|Post|Put|Patch|Delete|Route)\(\s*"/[^;{\n]*+\s*+[^;{\n]*+(?<=[\w)\s])\{'
    frameworks:
      - {name: Armeria, imports: [com.linecorp.armeria.server]}
      - {name: Helidon, imports: [io.helidon.webserver]}
      - {name: JAX-RS, imports: [javax.ws.rs, jakarta.ws.rs]}
      - {name: Javalin, imports: [io.javalin]}
      - {name: JDK HttpServer, imports: [com.sun.net.httpserver]}
      - {name: JFinal, imports: [com.jfinal.core]}
      - {name: Jooby, imports: [io.jooby]}
      - {name: JSF, imports: [javax.faces, jakarta.faces]}
      - {name: Micronaut, imports: [io.micronaut.http.annotation]}
      - {name: Play, imports: [play.mvc]}
      - {name: Ratpack, imports: [ratpack]}
      - {name: Servlets, imports: [javax.servlet, jakarta.servlet]}
      - {name: Solon, imports: [org.noear.solon]}
      - {name: Spark, imports: [spark.Spark, spark.Request]}
      - {name: Spring MVC, imports: [org.springframework.web.bind]}
      - {name: Spring WebFlux, imports: [org.springframework.web.reactive.function.server]}
      - {name: Stapler, imports: [org.kohsuke.stapler]}
      - {name: Struts, imports: [org.apache.struts, org.apache.struts2, com.opensymphony.xwork2]}
      - {name: Undertow, imports: [io.undertow.server.HttpServerExchange]}
      - {name: Vaadin, imports: [com.vaadin]}
      - {name: Vert.x, imports: [io.vertx.ext.web.Router, io.vertx.ext.web.RoutingContext]}
      - {name: Wicket, imports: [org.apache.wicket]}
  go:
    route: '\.(?i:get|post|put|patch|delete)\("/[^"\n]*",\s*+func\((?!(?:\w+ )?http\.ResponseWriter)'
    common_imports: [net/http]
    frameworks:
      - {name: Beego, imports: [github.com/beego/beego/v2/server/web, github.com/astaxie/beego]}
      - {name: Buffalo, imports: [github.com/gobuffalo/buffalo]}
      - {name: Echo, imports: [github.com/labstack/echo]}
      - {name: fasthttp, imports: [github.com/valyala/fasthttp.RequestCtx]}
      - {name: Fiber, imports: [github.com/gofiber/fiber]}
      - {name: Flamego, imports: [github.com/flamego/flamego]}
      - {name: Gin, imports: [github.com/gin-gonic/gin]}
      - {name: GoFrame, imports: [github.com/gogf/gf/v2/net/ghttp, github.com/gogf/gf/net/ghttp]}
      - {name: go-restful, imports: [github.com/emicklei/go-restful]}
      - {name: Hertz, imports: [github.com/cloudwego/hertz/pkg/app]}
      - {name: Huma, imports: [github.com/danielgtaylor/huma]}
      - {name: Iris, imports: [github.com/kataras/iris]}
      - {name: Macaron, imports: [gopkg.in/macaron.v1]}
      - {name: Revel, imports: [github.com/revel/revel]}
  php:
    route: '(?:->|(?<!Route)::)(?:get|post|put|patch|delete|route)\(\s*["'']/[^"''\n]*["''],\s*(?:static\s+)?(?:function|fn)\b'
    frameworks:
      - {name: CakePHP, imports: [Cake.Controller, Cake.Http.ServerRequest]}
      - {name: CodeIgniter, imports: [CodeIgniter], text: '\bextends CI_Controller\b'}
      - {name: Drupal, imports: [Drupal.Core.Form]}
      - {name: Fat-Free, imports: [Base.instance], text: '->route\(\s*["''](?:GET|POST|PUT|DELETE)[A-Z|]* [/@]'}
      - {name: Flight, imports: [flight], text: '\bFlight::(?:route|request)\('}
      - {name: Hyperf, imports: [Hyperf.HttpServer]}
      - {name: Joomla, imports: [Joomla.CMS]}
      - {name: Laminas, imports: [Laminas.Mvc, Zend.Mvc]}
      - {name: Laravel, imports: [Illuminate]}
      - {name: Magento, imports: [Magento.Framework.App]}
      - {name: Nette, imports: [Nette.Application]}
      - {name: Phalcon, imports: [Phalcon.Mvc]}
      - {name: PSR-7, imports: [Psr.Http.Message.ServerRequestInterface]}
      - {name: Slim, imports: [Slim]}
      - {name: Swoole, imports: [Swoole.Http, OpenSwoole.Http], text: 'new \\?(?:Open)?Swoole\\Http\\Server\b'}
      - {name: Symfony, imports: [Symfony.Component.HttpFoundation]}
      - {name: ThinkPHP, imports: [think]}
      - {name: Workerman, imports: [Workerman, Webman]}
      - {name: Yii, imports: [yii.web]}
  ruby:
    route: '(?m)^[ \t]*+(?:r\.)(?:get|post|put|patch|delete|on|is)[ (]["''][^\n]*\bdo\b'
    frameworks:
      - {name: Cuba, imports: [Cuba]}
      - {name: Grape, imports: [Grape.API]}
      - {name: GraphQL Ruby, imports: [GraphQL.Schema]}
      - {name: Hanami, imports: [Hanami]}
      - {name: Padrino, imports: [Padrino]}
      - {name: Rails, imports: [ActionController]}
      - {name: Roda, imports: [Roda]}
      - {name: Sinatra, imports: [Sinatra]}
  rust:
    route: '\.(?:route|at)\(\s*"/[^"\n]*",|#\[(?:get|post|put|patch|delete)\("/'
    frameworks:
      - {name: Actix Web, imports: [actix_web]}
      - {name: axum, imports: [axum]}
      - {name: Gotham, imports: [gotham]}
      - {name: hyper, imports: [hyper.service.service_fn, hyper.Server]}
      - {name: Leptos, imports: [leptos.server, leptos_axum, leptos_actix]}
      - {name: Loco, imports: [loco_rs]}
      - {name: ntex, imports: [ntex.web]}
      - {name: Poem, imports: [poem, poem_openapi]}
      - {name: Rocket, imports: [rocket]}
      - {name: Salvo, imports: [salvo]}
      - {name: Tide, imports: [tide]}
      - {name: tonic, imports: [tonic.transport.Server]}
      - {name: warp, imports: [warp]}
