# What a client may set, and how each framework declares it. `checks/settable/` reads this.
version: 1

# Patterns for the whole of a field's name, in lower case, with a space between its words.
names:
  privilege:
    - (is |has )?(site |system |global |super |org )?(admin|administrator)( flag| access| rights)?
    - (is )?(staff|super ?user|superadmin|moderator|sysadmin)
    - (user |account |member |global |system |access )?roles?( ids?| names?| list)?
    - (user )?(permission|privilege)s?( ids?| level)?
    - authorities|access level
    - can (manage|administer|moderate|impersonate)( \w+)?
  owner:
    - (owner|user|tenant|creator|org|organi[sz]ation) (id|uuid|key)
    - owner|tenant|is owner|owned by( id)?|created by( id)?
  verified:
    - (is )?(email |phone |account |identity |kyc )?verified( at)?
    - (is )?(email|phone) confirmed( at)?
  balance:
    - (account |wallet |credit )?balance
  # An owner or a privilege on a stored record. Elsewhere each is as often a plain word.
  on_a_record: [user, author, organization, organisation, groups, credits]
  # These only ever warn.
  doubtful:
    - (account|team|group|workspace|company|customer|member|author) id
    - (is )?(approved|banned|suspended|premium)
    - user type|account type|scopes
# On a field's line, this lists the only values that it may have. A chat message's `role` is no privilege.
choices: '(?i)\b(literal|enum|valid|oneof|isin|choices|in)\s*[(\[=:]+\s*[\[("''\w].*'

# Python's classes. `bases` are patterns for a library's class, by its whole name, or by its last where the library is not known.
forms:
  - bases: ['rest_framework\..*Serializer']
    read_only: {read_only: true}
    output_fields: [ReadOnlyField, SerializerMethodField, HiddenField, StringRelatedField, HyperlinkedIdentityField]
    stored_as: [source]
    listed: [fields]
    excluded: [exclude]
    # These two do not reach a field that the class declares itself.
    generated_read_only: [read_only_fields]
    generated_options: [extra_kwargs]
    lists_declared: true
    input_keywords: [data]
  - bases: ['django\.(forms|contrib\.auth\.forms)\..*Form']
    read_only: {disabled: true}
    listed: [fields]
    generated_read_only: [exclude]
    input_keywords: [data]
    input_is_first: true
  - bases: ['(django\.views|vanilla)\..*(Create|Update)View']
    listed: [fields]
    is_a_view: true
  - bases: ['(flask_)?marshmallow\w*\..*Schema', '(Model|SQLAlchemy|SQLAlchemyAuto)?Schema']
    read_only: {dump_only: true}
    output_fields: [Constant, Function, Method]
    stored_as: [attribute]
    listed: [fields]
    excluded: [exclude, dump_only]
    lists_declared: true
    takes_the_model: true
    loaders: [load, loads]
    narrowing: [only]
    excluding: [exclude, dump_only]
  - bases: ['flask_wtf\..*Form']
    binds_itself: [validate_on_submit, populate_obj]
    input_keywords: [formdata]
    input_is_first: true
  - bases: ['wtforms\..*Form']
    input_keywords: [formdata]
    input_is_first: true
  - bases: ['pydantic\..*BaseModel', 'sqlmodel\..*SQLModel', 'ninja\..*Schema']
    is_annotated: true
    output_fields: [ClassVar, PrivateAttr, Relationship]
    loaders: [model_validate, model_validate_json, parse_obj, parse_raw]

python:
  options: Meta
  model: [model, queryset]
  every_field: __all__
  columns: '.*Field|ForeignKey|Column|mapped_column'
  not_editable: {editable: false}
  library_models:
    '(django\.contrib\.auth\..*)?(User|AbstractUser|PermissionsMixin|get_user_model)':
      [is_superuser, is_staff, groups, user_permissions]
  view_settings: [serializer_class, form_class]
  view_choosers: [get_serializer_class, get_form_class]
  writing_views: '(?!ReadOnly).*(Create|Update|FormView|FormMixin|ModelViewSet).*'
  saving_hooks: [perform_create, perform_update, form_valid]
  # A view's own means to take its serializer or form.
  view_makers: [get_serializer, get_form]
  view_guards: [permission_classes, get_permissions, permission_required, test_func, dispatch]
  default_guards: DEFAULT_PERMISSION_CLASSES
  admits_any_user: [IsAuthenticated, IsAuthenticatedOrReadOnly, AllowAny, login_required, csrf_exempt, method_decorator]
  field_checks: (validate|clean)_(\w+)
  # Decorators that load a request with the schema that they are given.
  loading_decorators: [arguments, use_args, use_kwargs, input]
  # Given a function, these fill a parameter in place of the client.
  suppliers: [Depends, Security]
  # A serializer's methods whose last parameter is the input.
  storing_methods: [create, update]
  staff_only_settings: [form, add_form]

# Classes that a framework fills, by language. Each pattern is sought in a member's modifiers, annotations and tag.
typed:
  csharp:
    skipped: '\b(static|const|private|protected|internal|BindNever)\b'
    withheld: '\bJsonIgnore\b(?!\s*\(\s*Condition)'
    validated: '\b(Required|StringLength|MaxLength|EmailAddress|RegularExpression)\b'
    stored: '\[(Table|Key|Column)\b'
    body_marks: [FromBody]
    form_marks: [FromForm]
  java:
    skipped: '\b(static|transient)\b'
    withheld: '@(\w+\.)*JsonIgnore\b(?!\s*\(\s*(value\s*=\s*)?false)|@(\w+\.)*JsonProperty\b[^@]*\bREAD_ONLY\b|@Null\b(?!\s*\([^)]*groups)'
    class_withholds: '@JsonIgnoreProperties\s*\((?![^)]*allowSetters\s*=\s*true)([^)]*)\)'
    validated: '@(NotNull|NotBlank|NotEmpty|Size|Email|Pattern)\b'
    stored: '@(Entity|Table|TableName|Document)\b'
    body_marks: [RequestBody, RequestPart, Body]
    # A parameter with no other annotation is bound to a form, unless the program resolves arguments itself.
    form_marks: [ModelAttribute, BeanParam, Valid, Validated]
    resolvers: [HandlerMethodArgumentResolver]
  javascript:
    skipped: '\bstatic\b'
    withheld: '@(IsEmpty\b|Exclude\s*\((?![^)]*toPlainOnly))'
    validated: '@(Is[A-Z]\w+|Allow|ValidateNested)\b'
    stored: '@(Entity|Schema)\b'
    body_marks: [Body, Args]
  go:
    withheld: '\bjson:"-"'
    unexported: '[a-z_].*'
    validated: '\b(binding|validate|form):"'
    stored: \bgorm:"
    # These take the request from their receiver.
    binders: [Bind, BindJSON, ShouldBind, ShouldBindJSON, ShouldBindWith, ShouldBindBodyWith, BodyParser]
    # These decode anything, so they count only if they are given a request's body.
    decoders: [Decode, Unmarshal, DecodeJSON]

# Spring's lists of what a form may bind.
binder: {allows: setAllowedFields, disallows: setDisallowedFields}

eloquent:
  bases: 'Illuminate\..*\.(Model|User|Pivot)'
  account: 'Illuminate\..*\.User'
  signed_in: user
  allows: fillable
  withholds: guarded
  fills: [create, fill, update, make, firstOrCreate, firstOrNew, updateOrCreate, createQuietly, updateQuietly]
  # These store their argument whatever the model lists.
  unfiltered: [forceFill, forceCreate, insert, insertGetId]
  # A call on a record, or on its class, that gives such a record again.
  finders: 'find\w*|first\w*|where\w*|query|with\w*|fresh|refresh|sole|create|make|fill'

laravel:
  requests: 'Illuminate\..*Request|(builtins\.)?request'
  everything: [all, input, post, json]
  validators: [validate, validateWithBag]
  validator: Validator
  makes: make
  validated: [validated, safe]
  rules: rules
  keeps: [only]
  drops: [except]
  refusing_rules: [exclude, prohibited, missing]
  conditional_rules: '(exclude|prohibited|missing)_\w+|(exclude|prohibited)If|not_?[iI]n(:.*)?'

# JavaScript's schemas, and the functions that make one shape of another.
schemas:
  libraries: '(zod|joi|@hapi/joi|yup|celebrate)\b.*'
  helpers: '(lodash|underscore|@nestjs/|nestjs-zod).*'
  # In a table of schemas for a request's parts, the key of its body's.
  body_keys: [body, payload]
  makes: [object, strictObject, looseObject]
  wraps: [array, optional, nullable, PartialType, createZodDto]
  extends: [extend, safeExtend, merge, keys, append, shape, concat, and, items, of, IntersectionType]
  keeps: [pick, PickType]
  drops: [omit, OmitType]
  opens: [passthrough, loose, unknown, looseObject]
  refuses: [never, forbidden, strip]
  parsers: [parse, safeParse, parseAsync, safeParseAsync, validate, validateAsync, validateSync, cast]

# The member or the call that gives a request's body.
bodies: [body, Body, payload, json, get_json, formData, readBody, POST, data, form, PostForm]
# A keyword, a key or a call that names what is sent back.
outputs: [response_model, responses, response, output, marshal_with, dump, dumps, zodResolver, yupResolver]
# A member or a call that gives all of the input again.
wholes: [body, data, value, input, validated_data, cleaned_data, model_dump, dict, copy, items, to_dict, toArray, all,
  validated, safe, array_merge, array_filter, collect, entries]
# A library's call that is given the input, and keeps none of it.
inspects: (log|logger|console)( .*)?|.*\b(print(f|ln)?|debug|info|warn(ing)?|error|len|count|isinstance|is valid|validate|struct)
# A library's call that only searches by it.
looks_up: (?!.*\b(update|create|insert|modify|replace)\b)(find|search|filter|select|list|count|where|exists)\b.*
# A method of a form that stores all of it.
saves: [save, populate_obj]
# A call that takes a field out.
removes: [pop, forget, remove]
deletions: '\bunset\s*\([^;]*|\bdelete [\w$]+[.\[][^;\n]*'
# All that a test of whether a field was sent may call.
presence: [isset, empty, is_null, array_key_exists, has, filled, nonNull, isNull, isPresent, isEmpty, undefined, nil, len]
# A call that puts lists of names together.
joins: [list, tuple, set, frozenset, array_merge, array_keys, keys, freeze]
# The last word of the type of a request that is passed on, or else of its name.
requests: [req, request, ctx, context]
# A request that is imported, and not passed.
global_requests: (flask|quart|bottle)\..*[rR]equest
# A call whose result is the reply, where a function returns it.
replies: [render, render_template, view, Response, JsonResponse, jsonify, json, ok]
