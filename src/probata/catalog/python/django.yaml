# Django's requests, views, forms and responses, and Django REST framework.
version: 1

aliases:
  "django.http.{request,response}": django.http
  "django.core.handlers.{wsgi.WSGIRequest,asgi.ASGIRequest}": django.http.HttpRequest
  "django.views.generic{,.base,.list,.detail,.edit}": django.views
  django.utils.http.urlencode: urllib.parse.urlencode
  django.urls.conf: django.urls
  "django.conf.urls.{url,re_path}": django.urls.re_path
  "django.forms.{forms,fields,models}": django.forms
  "django.utils.{html,safestring}.{mark_safe,SafeString,SafeText}": django.utils.safestring.mark_safe
  django.utils.http.is_safe_url: django.utils.http.url_has_allowed_host_and_scheme
  "rest_framework.{fields,serializers}": rest_framework.serializers

types:
  - {names: rest_framework.request.Request, extends: django.http.HttpRequest}
  - names:
      - django.views.{TemplateView,RedirectView,ListView,DetailView,FormView,CreateView,UpdateView,DeleteView}
      - rest_framework.views.APIView
    extends: django.views.View
  - names:
      - rest_framework.generics.{GenericAPIView,CreateAPIView,ListAPIView,RetrieveAPIView,DestroyAPIView,UpdateAPIView}
      - rest_framework.generics.{ListCreateAPIView,RetrieveUpdateAPIView,RetrieveDestroyAPIView,RetrieveUpdateDestroyAPIView}
      - rest_framework.viewsets.{ViewSet,GenericViewSet,ModelViewSet,ReadOnlyModelViewSet}
    extends: rest_framework.views.APIView
  - {names: django.forms.ModelForm, extends: django.forms.Form}
  - {names: django.forms.SubmittedForm, source: remote}
  - {names: rest_framework.serializers.SubmittedSerializer, source: remote}
  - {names: django.http.DataResponse, extends: django.http.HttpResponse}
  - {names: rest_framework.serializers.ModelSerializer, extends: rest_framework.serializers.Serializer}
  - names:
      - "{django.forms,rest_framework.serializers}.{IntegerField,FloatField,DecimalField,BooleanField,UUIDField}"
      - "{django.forms,rest_framework.serializers}.{DateField,DateTimeField,TimeField,ChoiceField,MultipleChoiceField}"
      - django.forms.{TypedChoiceField,ModelChoiceField,ModelMultipleChoiceField}
      - rest_framework.serializers.PrimaryKeyRelatedField
    narrow: true
  - {names: "{django.forms,rest_framework.serializers}.SlugField", admits: &slug '[\w-]'}
  - {names: [django.forms.GenericIPAddressField, rest_framework.serializers.IPAddressField], admits: '[\w.:]'}

parameters:
  - {names: request, imports: rest_framework, type: rest_framework.request.Request}
  - {names: request, imports: django, type: django.http.HttpRequest}

attributes:
  - names: django.http.HttpRequest.{GET,POST,REQUEST,FILES,COOKIES,META,headers,body,content_params,resolver_match}
    source: remote
  - {names: "django.http.HttpRequest.{path,path_info}", source: remote, url_path: true}
  - {names: django.http.HttpRequest.session, type: flask.Session}
  - {names: django.http.HttpRequest.user, source: database}
  - {names: "{django.http.HttpRequest,rest_framework.request.Request}.query_params", source: remote}
  - {names: "{django.http.HttpRequest,rest_framework.request.Request}.data", source: remote, effect: {mark: structured}}
  - {names: django.views.View.request, type: rest_framework.request.Request}
  - {names: "django.views.View.{kwargs,args}", source: remote}
  - {names: django.http.HttpResponse.headers, type: werkzeug.Headers}
  - {names: django.forms.Form.cleaned_data, declared: true, cleaned_by: clean_}
  - {names: rest_framework.serializers.Serializer.validated_data, declared: true, cleaned_by: validate_}
  # A message for a wrong choice quotes the value.
  - {names: django.forms.Form.errors, source: remote}
  - {names: [django.forms.Form.data, "rest_framework.serializers.Serializer.initial_data"], source: remote}

entries:
  - id: django
    takes: [django.http.HttpRequest]
    rest: remote
    narrow: '<(?:int|uuid):(\w+)>'
    converters: {'<int:(\w+)>': '[\d]', '<slug:(\w+)>': *slug, '(?<!\?P)<(?:str:)?(\w+)>': '[^/]'}
    variable: '\((?:\?P<(\w+)>)?([^()]*)\)'
    methods: [get, post, put, patch, delete, head, options, dispatch, list, create, retrieve, update, partial_update, destroy]
    bases: [django.views.View]
    signature: [request]
    imports: django
    files: views
  - {id: django-form-view, takes: [django.forms.SubmittedForm], methods: [form_valid, form_invalid], bases: [django.views.View]}
  - {id: django-action, takes: [rest_framework.request.Request], rest: remote}
  - id: django-save-hook
    takes: [rest_framework.serializers.SubmittedSerializer]
    methods: [perform_create, perform_update]
    bases: [rest_framework.views.APIView]
  - id: django-middleware
    takes: [django.http.HttpRequest]
    methods: [process_request, process_view, process_response, process_exception]
    bases: [django.utils.deprecation.MiddlewareMixin]
    wraps: get_response
  - id: django-template-view
    methods: [get_context_data]
    bases: [django.views.View]
    render: {dialect: django, name: template_name}

calls:
  # A `QueryDict`'s. It puts in each `=` and `&` itself.
  - names: "*.urlencode"
    imports: django
    only: {0|safe: [absent]}
    op: changed
    effect: {admits: '[\w.~+-]', spelled: percent, note: percent-encodes it}
  - {names: rest_framework.serializers.SubmittedSerializer.save, source: database}
  - names: django.urls.{path,re_path}
    route: {entry: django, path: 0|route, handler: 1|view}
  - names: rest_framework.decorators.{api_view,action}
    route: {entry: django-action}
  - names: django.http.HttpRequest.{read,readline}
    source: remote
  - names: django.http.HttpRequest.{get_full_path,get_full_path_info}
    source: remote
    url_start: true
  - {names: django.http.HttpRequest.build_absolute_uri, passes: [0|location]}
  - {names: "django.http.HttpRequest.{get_host,is_secure}", passes: []}
  - {names: "django.views.View.{get_object,get_queryset}", source: database}

  - names: &responses
      - django.http.{HttpResponse,StreamingHttpResponse,HttpResponseBadRequest,HttpResponseNotFound}
      - django.http.{HttpResponseForbidden,HttpResponseServerError,HttpResponseGone}
    unless: {1|content_type|mimetype: &not-html ['~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w'], headers.Content-Type: *not-html}
    because: the response's content type is not HTML
    sink: {xss: 0|content|streaming_content}
    shape: body
  - {names: *responses, passes: [], returns: django.http.HttpResponse}
  - {names: *responses, only: {1|content_type|mimetype: *not-html}, returns: django.http.DataResponse}
  - {names: *responses, only: {headers.Content-Type: *not-html}, returns: django.http.DataResponse}
  - names: django.http.HttpResponse.write
    unless: {self: [django.http.DataResponse]}
    because: the response's content type is not HTML
    sink: {xss: 0}
  - names: ["django.http.{JsonResponse,FileResponse}", rest_framework.response.Response]
    passes: []
    returns: django.http.HttpResponse
  - names: [django.shortcuts.render, django.template.response.TemplateResponse]
    render: {dialect: django, name: 1|template_name|template, context: [2|context], request: django.http.HttpRequest}
    passes: []
    returns: django.http.HttpResponse
  - names: [django.shortcuts.render_to_response, django.template.response.SimpleTemplateResponse]
    render: &by-name {dialect: django, name: 0|template_name|template, context: [1|context|dictionary]}
    passes: []
    returns: django.http.HttpResponse
  - {names: django.template.loader.render_to_string, render: *by-name, passes: []}
  - names: django.contrib.messages.{debug,info,success,warning,error}
    render: {dialect: django, variable: messages, context: [1|message]}
    passes: []
  - names: django.http.HttpResponse.[]=
    only: {0: ["~(?i)^content-type$"], 1: *not-html}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - names: django.http.HttpResponse.[]=
    only: {0: ["~(?i)^location$"]}
    sink: {open-redirect: 1}
  - names: django.http.HttpResponse.[]=
    sink: {header-injection: "*"}
    given: the framework must be a version that lets line breaks into a header
    seldom: true
  - names: [django.shortcuts.redirect, "django.http.{HttpResponseRedirect,HttpResponsePermanentRedirect}"]
    sink: {open-redirect: 0|to|redirect_to}
    passes: []
    returns: django.http.HttpResponse
  - {names: ["django.urls.{reverse,reverse_lazy}", django.core.urlresolvers.reverse], passes: []}
  - names: django.utils.http.url_has_allowed_host_and_scheme
    guard: {mark: known-host, arg: 0|url, note: admits only the listed hosts}

  - {names: django.utils.safestring.mark_safe, sink: {xss: 0|s}, passes: []}
  - {names: django.utils.html.format_html, sink: {xss: 0|format_string}, passes: []}
  - {names: django.utils.html.format_html_join, passes: []}
  - names: django.utils.html.{escape,conditional_escape}
    op: escape-markup
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: django.utils.html.json_script, op: part, effect: {mark: purified, note: writes it as data}}
  - names: django.utils.html.escapejs
    op: changed
    effect: {escapes: '[\t\n\r"&''\-;<=>\\`]', spelled: codes, note: escapes it for a script's string}
  - names: django.utils.html.strip_tags
    op: changed
    effect: {mark: weak, note: is not made to stop markup}
  - names: [django.utils.text.slugify, django.template.defaultfilters.slugify]
    op: changed
    effect: {admits: '[\w-]', note: keeps only letters and digits and hyphens}
  - names: django.utils.text.get_valid_filename
    op: changed
    effect: {admits: '[\w.-]', note: keeps only a plain file name}
  - names: django.utils._os.safe_join
    op: join-path
    effect: {mark: contained, note: refuses a path that leaves the folder}
  - names: django.utils.encoding.{force_str,force_text,force_bytes,smart_str,smart_text}
    op: same
  - names: django.utils.translation.{gettext,gettext_lazy,ugettext,ugettext_lazy}
    op: itself
  - {names: "django.core.signing.{Signer,TimestampSigner}", passes: []}
  # A signature vouches for an address or an object. Signed text, such as a user's name, may still hold any syntax.
  - names: &unsigners django.core.signing.{loads,Signer.unsign,TimestampSigner.unsign}
    effect:
      mark: safe
      detail: [open-redirect, ssrf, path-traversal, unsafe-deserialization, log-injection]
      note: &signed accepts only what the application itself signed
  - {names: *unsigners, effect: {mark: conditional, note: *signed}}

  - names: django.template.{Template,Engine.from_string}
    sink: {template-injection: 0|template_string|template_code}
    passes: []
    returns: django.template.Template
  - {names: django.template.loader.get_template, op: constant, returns: django.template.LoadedTemplate}
  - {names: "django.template.{Context,RequestContext}", op: last}
  - {names: django.template.Template.render, passes: []}
  - {names: django.template.LoadedTemplate.render, render: {dialect: django, name: self, context: [0|context]}, passes: []}
  - {names: django.utils.module_loading.import_string, sink: {unsafe-import: 0}, passes: []}
