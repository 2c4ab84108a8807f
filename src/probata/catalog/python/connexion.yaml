# Connexion, whose handlers an OpenAPI document names.
version: 1

entries:
  - id: connexion
    specified: true
    imports: connexion
    rest: remote
    validated: true
    supplies: [user, token_info, context_]
    narrow: '\{(\w+):narrow\}'
