# How frameworks and programs speak of access. Each pattern is matched against the words of a name, as in the lexicon.
# The project's own code is judged by what it does. These are for what has no code in it, and for telling a guard's strength.
version: 1

# A value that is, or tells, who sent the request. One of these ends a whole chain of names, such as `request user`.
identity:
  - (current|logged( in)?|login|authenticated|signed in) (\w+ )?(user|account|identity|tenant|member|admin)( id| name| attrs)?
  - (request|req|g|ctx|context|c|state|locals|self|this|socket) (get )?(auth )?(user( id)?|identity|auth)
  - (?<!db )session( get| get attribute)? (user( ?id| ?name)?|uid|account( id)?|logged in|is admin|auth\w*|admin|role|email)
  - principal|claims|get authentication|security (context|utils)|auth (user|id|check|guest)
  - get (server session|auth)

# A decorator, an annotation, a base class or a middleware that asks who the user is.
login:
  - (login|token|key|user|session|auth\w*|jwt) required
  - (requires?|ensure|must be) (\w+ )?(login|logged in|user|session|token|key|auth\w*)
  - auth|authenticat\w+|jwt( guard)?|bearer|logged in|signed in|(?<!csrf )protected|use guards|verified

# One that asks what the user may do, or a call that throws unless they may.
role:
  - permissions?(?! classes)|perms?|roles?|admins?|staff|superuser|privileges?|acl|policy|scopes?|secured
  - passes test|(pre |post )?authori[sz]e\w*|authorit(y|ies)|is granted|deny (all|access)|can(not)?|allow(s|ed)|denies|gate
  - (has|check|require|verify|ensure|assert) (\w+ )?(access|right|rights)

owner:
  - owns|owner\w*|owned|belongs

# A library's base class is a guard only if its name has one of these too.
bases: [required, mixin, passes test]

# The first word of a call that stands alone and throws, where its other words are among those above.
demands: [check, 'requires?', ensure, verify, assert, 'authori[sz]e', deny, must, enforce, can]

# It turns the request away. So do the statuses 401 and 403.
refusal:
  - forbidden|unauthori[sz]ed|unauthenticated|not (authori[sz]ed|authenticated|permitted)|no permission
  - (permission|access) (denied|error|exception)|authori[sz]ation (error|exception)|insufficient (permissions?|privileges?)

# Among those, the ones that ask for a login, as 401 does.
stranger: ['unauthori[sz]ed', unauthenticated, not authenticated]

# It says that a route is open to all.
public:
  - allow any\w*|permit all|not required|public|anonymous|(no|skip|without) auth\w*|auth exempt

# A call, a keyword or a variable that takes guards.
mounting:
  - use|middlewares?|with|group|dependencies|depends|security|(permission|authentication) classes|(method )?decorators?
  - (use )?guards|before (request|action)|pre handler|on request

# The methods by which a framework asks a class whether to let a request through.
hooks:
  - dispatch|handle|call|invoke|initial|prepare|process (request|view)|test func|has (object )?permission|can activate|use
  - pre handle|do filter( internal)?|serve http

# A call that finds records, and so may be confined to those of the user.
queries:
  - get|filter|find|where|query|select|first|fetch|load|delete|destroy|remove|update|exec|execute|lookup|eq

# In SQL, the column that says whose a record is.
owner_column: (user|owner|account|tenant|member|author|customer|org|organi[sz]ation)_?id
