# ldap3 and python-ldap.
version: 1

aliases:
  ldap3.core.connection.Connection: ldap3.Connection
  "ldap.ldapobject.{SimpleLDAPObject,ReconnectLDAPObject,LDAPObject}": ldap.LDAPObject

attributes:
  - {names: "ldap3.Connection.{entries,response}", source: database}

calls:
  - {names: ldap3.Connection, passes: []}
  - {names: [ldap.initialize, ldap.LDAPObject], passes: [], returns: ldap.LDAPObject}

  # Filters.
  - {names: ldap3.Connection.search, sink: {ldap-injection: 1|search_filter}, passes: []}
  - {names: ldap3.Reader, sink: {ldap-injection: 3|query}, passes: []}
  - names: "*.{search,paged_search}"
    sink: {ldap-injection: 1|search_filter}
    text: ^\([&|!(]*[\w;.-]+[~<>]?=
  - names: [ldap.LDAPObject.search, "{ldap.LDAPObject,*}.{search_s,search_st,search_ext,search_ext_s}"]
    sink: {ldap-injection: 2|filterstr}
    source: database

  # Distinguished names, when input is spliced into one.
  - names:
      - ldap3.Connection.{search,add,delete,modify,modify_dn,compare}
      - ldap.LDAPObject.{search,search_s,search_st,search_ext,search_ext_s}
      - ldap.LDAPObject.{add_s,delete_s,modify_s,rename_s,compare_s,passwd_s}
    sink: {ldap-injection: 0|search_base|base|dn|user}
    text: =$
    given: there must be an entry below the intended one that the input should not reach

  - names:
      - ldap3.utils.conv.{escape_filter_chars,escape_bytes}
      - "{ldap.filter,*}.escape_filter_chars"
    effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}
  - names: [ldap3.utils.dn.escape_rdn, ldap.dn.escape_dn_chars]
    effect: {escapes: '["+,;<=>\\]', spelled: backslashed, note: escapes it for a distinguished name}
  - {names: ldap.filter.filter_format, passes: [0|filter_template]}

  # TLS.
  - {names: ldap3.Tls, when: {2|validate: [ssl.CERT_NONE, absent]}, flag: unverified-tls}
  - names: "{ldap,ldap.LDAPObject}.set_option"
    when: {0: [ldap.OPT_X_TLS_REQUIRE_CERT], 1: [ldap.OPT_X_TLS_NEVER, ldap.OPT_X_TLS_ALLOW]}
    flag: unverified-tls
