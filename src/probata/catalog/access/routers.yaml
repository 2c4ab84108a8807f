# How routers are put together. The patterns are as in guards.yaml.
routers:
  # A call of one of these names that is given an address and a function registers it.
  methods: [get, post, put, patch, delete, any]

  # A call on a router that puts another router, a view or a file of routes under it.
  mounts: [use, mount, (include|add) router, 'register( blueprint)?', add (namespace|subapp|resource), handle, any, all]

  # A call or a decorator of a router that puts a guard on it.
  uses: [use, '(add )?middleware', 'before (app )?request', add hook]
  # Spelled just so, it holds only for the routes after it. In another case, that depends on the library.
  ordered: [use]

  # A router that is of no use until it is mounted.
  parts: [blueprint, '(api )?router', namespace]

  # Only functions with one of these in their text are read for mounts and uses.
  clues: [use(, mount(, include, 'require ', register, add_namespace(, add_router(, add_subapp(, handle(, group(, route(, middleware, before_, addhook(, requireauthorization(, addendpointfilter]

  # A call whose first text goes before the addresses of what it is given, or of the router that it makes.
  prefixing: [use, mount, '(map )?group', route, '(path |strip )?prefix', '(re )?path', url, register, add (namespace|subapp|router)]

  # A call among those that takes a router, and not a guard.
  including: [include, '(re )?path', url, strip prefix, require]

  # A keyword or a key that gives such a text.
  prefixes: ['(url )?prefix']

  # An annotation on a class that gives one.
  controllers: [controller, request mapping, path]

  # A setting that lists the middleware of the whole application, and one that gives views their default guards.
  middleware: ['middleware( classes)?']
  defaults: [default permission classes]
  # The setting of a view that takes their place, and the library whose views they hold for.
  overriding: [permission classes]
  defaults_of: rest_framework

  # A table of the names by which routes ask for middleware, and what to search the text for.
  aliases: [middleware (groups|aliases), route middleware, alias]
  aliases_clues: [middlewaregroups, middlewarealiases, routemiddleware, '>alias(']

  # A library's middleware in such a setting is a guard only if it says so. Most only load the user.
  required: [required]

  # A key or a call that gives a guard to the whole application, and the bases of classes that are such guards.
  installs: [use class, use global guards]
  filters: ['(once per request |generic )?filter( bean)?', '(async )?handler interceptor( adapter)?', container request filter]

  # Spring Security's list of rules: some addresses, any other, and what is then demanded.
  matchers: [(request|ant|mvc|path) matchers]
  any_other: [any (request|exchange)]
  rules: ['(fully )?authenticated', 'has (any )?(role|authority)', access, permit all, deny all, anonymous]

  # Only functions with one of these in their text are read for settings, or for such rules.
  settings_clues: [middleware =, middleware +=, middleware_classes, default_permission, useclass, useglobalguards]
  rules_clues: [matchers(, anyrequest(, anyexchange(]

  # In a route's names, it is for those who have not signed in. No check of a missing guard goes by these.
  for_strangers:
    - log ?(in|out|on)|sign ?(in|up|out)|regist\w+|create (user|account)|o?auth\w*|sso|saml|token|refresh
    - forgot\w*|(recover|reset) password|password (reset|recovery)|verif\w+|confirm\w*|activat\w+|invit\w+
    - callback|webhooks?|hooks?|health\w*|ping|setup|install
    - public|guest|anonymous|contact|feedback|newsletter|(un)?subscribe|cart

  # In an address, a part that is not meant for everyone.
  restricted: [admin\w*, internal, debug, export, dump, 'backups?', 'secrets?', manage\w*, staff, private]

# Routers that are values, each built by a chain of calls on the last.
builders:
  # Only functions with one of these in their text are read for them.
  clues: [.route(, .service(, .configure(, .nest(, .merge(, .mount(, .layer(, .wrap(, .fallback(, .to(, routes!, router, get(, post(]
  # A call whose first text goes before the addresses of what else it is given.
  prefixing: ['route( with tsr)?', 'nest( service)?', mount]
  # A call that starts a chain, and whose text goes before the addresses of all that the chain is given.
  scopes: [scope, resource]
  # A call that puts a layer before all that the router holds by then.
  layering: ['(route |option )?layer', 'wrap( fn)?']
  # Among those, the ones that hold for what it is given later too.
  enclosing: ['wrap( fn)?']
  # The method by which a layer makes the object that is called for each request.
  making: [layer, new transform]
