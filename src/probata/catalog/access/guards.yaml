# How frameworks and programs speak of access. Each pattern is matched against the words of a name, as in the lexicon.
# The project's own code is judged by what it does. These are for what has no code in it, and for telling a guard's strength.
version: 1

# A value that is, or tells, who sent the request. One of these ends a whole chain of names, such as `request user`.
identity:
  - (current|logged( in)?|login|authenticated|signed in) (\w+ )?(user|account|identity|tenant|member|admin)( id| name| attrs)?
  - (request|req|g|ctx|context|c|state|locals|self|this|socket) (get )?(auth )?(user( id)?|identity|auth)
  - (?<!db )session( get| get attribute)? (user( ?id| ?name)?|uid|account( id)?|logged in|is admin|auth\w*|admin|role|email)
  - principal|claims|get authentication|security (context|utils)|auth (user|id|check|guest)
  - get (server session|auth|jwt identity|secure cookie|signed cookie)|is (authenticated|logged in|signed in)
  - (jwt|token) (verify|decode)|(verify|decode|validate) (\w+ )?(token|jwt)|authorized userid
  - user session|session user|user( id)? from (session|context|ctx|request|token)

# A parameter that is declared with one of these is the user.
users: [principal, ^authentication$, current user, (auth|get|req|login) user, ^user$, ^jwt$, user details]

# An account that is found by what one of these holds is the user.
sessions: [session, signed, encrypted]

# A decorator, an annotation, a base class or a middleware that asks who the user is.
login:
  - (login|token|key|user|session|auth\w*|jwt) required
  - (requires?|ensure|must be) (\w+ )?(login|logged in|user|session|token|key|auth\w*)
  - (verify|check|validate) (\w+ )?(token|jwt|login|session)|get current (\w+ )?user
  - auth|authed|authenticat\w+|jwt( guard)?|bearer|logged in|signed in|(?<!csrf )protect(ed)?|use guards|verified

# One that asks what the user may do, or a call that throws unless they may.
role:
  - permissions?(?! classes)|perms?|roles?|privileges?|acl|policy|scopes?|secured|moderator
  - passes test|(pre |post )?authori[sz]e\w*|authorit(y|ies)|is granted|deny (all|access)|can(not)?|allow(s|ed)|denies|gate
  - (has|check|require|verify|ensure|assert) (\w+ )?(access|right|rights)

# A guard, a flag or a role of those who run the application.
administrator: ['((super ?)?admins?|administrators?|staff|super ?user)( user| role| member)?']

owner:
  - owns|owner\w*|owned|belongs(?! to)|object permissions?

# A library's base class is a guard only if its name has one of these too.
bases: [required, mixin, passes test]

# A member of one of these names is what its object's name says, as in `auth.required`.
members: [required, middleware, handler, guard, check, requires, needs]

# A setting of a view's class that names what it demands.
settings: ['permissions? required', required (scopes|permissions|roles), allowed roles]

# The first word of a call that stands alone and throws, where its other words are among those above.
demands: [check, 'requires?', ensure, verify, assert, 'authori[sz]e', deny, must, enforce, can]

# It turns the request away. So do the statuses 401 and 403.
refusal:
  - forbid(den)?|^challenge( result)?$|unauthori[sz]ed|unauthenticated|not (authori[sz]ed|authenticated|permitted|logged in)|no permission
  - (permission|access) (denied|error|exception)|authori[sz]ation (error|exception)|insufficient (permissions?|privileges?)

# Among those, the ones that ask for a login, as 401 does.
stranger: ['unauthori[sz]ed', unauthenticated, not authenticated, not logged in, ^challenge]

# A test that holds for someone who has not signed in.
strangers: [anonymous, guest, is (null|empty|blank), empty]

# It says that a route is open to all.
public:
  - allow any\w*|permit all|not required|public|anonymous|(no|skip|without) auth\w*|auth exempt|optional

# Beside one of these, the guards of its own library are not asked, wherever they stand. The project's own still are.
waivers: [allow anonymous]

# It lets everyone read, and only a user change anything.
read_only: [or read only, or anon read only]

# A library's layer that lets every user through.
harmless:
  - csrf|cors|cache\w*|require (get|post|safe|http methods)|atomic|transactional|limit\w*|throttle|json|urlencoded|upload|single
  - api (operation|response\w*|view|tags?|\w*param\w*)|^(api|tag|operation|doc|expect|validated?)$|schema|marshal|http code
  - (rest )?controller|response (body|status)|produces|consumes|logger|morgan|helmet|compression|parser
  - instrument|debug handler|^path$|(trace|timeout|request id|set \w+ headers?|normalize path|catch panic) layer|compress|default headers

# What a client sends in place of a login. Only someone who was told it can know it.
proofs: ['pass ?words?', 'pass(wd)?', 'pwd?', 'tokens?', otp, code, '(api|secret|access|auth|license) ?key', secret, signature, sig, nonce, hash, credentials, ticket]

# A library's call that checks one.
verifying: [unsign, verify, authenticate, check password, compare digest, construct event]

# A call, a keyword or a variable that takes guards.
mounting:
  - use|(add )?middlewares?|with|(map )?group|dependencies|depends|security|(permission|authentication) classes|(method )?decorators?|filters?
  - (use )?(global )?guards|before (app )?(request|action)|pre (handler|validation)|on request|add hook
  - (route )?layer|wrap( fn)?|from (fn|extractor)( with state)?

# The methods by which a framework asks a class whether to let a request through.
hooks:
  - dispatch( request)?|handle|call|invoke|initial|prepare|process (request|view)|test func|has (object )?permission
  - can activate|use|pre handle|do filter( internal)?|serve http|is access allowed
  - invoke async|on authorization( async)?|on action execut(ing|ion async)

# The methods by which a type makes itself from a request, for a handler that has a parameter of that type.
extractors: ['from request( parts)?']

# The names by which such a method reads the request's address, and so may check who owns what that names.
addresses: [param, query value, match info, 'routed segments?', '(raw )?path params']

# The methods by which an error says what response it is.
answers: [into response, error response, 'status( code)?', respond to]

# Among the hooks, the ones whose result is the verdict.
verdicts: [test func, 'has (object )?permission', can activate, pre handle, is access allowed]

# The methods by which a guard hands a request on.
onward: [next, serve http, do filter, proceed]
