# ldap3 and python-ldap.
version: 1

calls:
  - {names: ldap3.Connection, passes: []}
  - names: ldap3.Connection.search
    sink: {ldap-injection: 1|search_filter}
    passes: []
  - names: [ldap3.utils.conv.escape_filter_chars, ldap.filter.escape_filter_chars]
    effect: {mark: safe, detail: [ldap-injection], note: escapes it for an LDAP filter}
