# JNDI and LDAP.
version: 1

aliases:
  javax.naming.{directory.InitialDirContext,ldap.LdapContext,ldap.InitialLdapContext}: javax.naming.directory.DirContext
  javax.naming.InitialContext: javax.naming.Context
  org.springframework.ldap.core.LdapOperations: org.springframework.ldap.core.LdapTemplate

types:
  - {names: javax.naming.directory.DirContext, extends: javax.naming.Context}

calls:
  - {names: [javax.naming.Context, javax.naming.directory.DirContext], passes: []}
  # A name may be the address of a server, whose answer is then deserialized.
  - {names: "javax.naming.Context.{lookup,doLookup}", sink: {unsafe-deserialization: 0}, text: ^$, passes: []}
  - names: [javax.naming.directory.DirContext.search, "org.springframework.ldap.core.LdapTemplate.{search,searchForObject,authenticate}"]
    unless: {1: [javax.naming.directory.BasicAttributes]}
    sink: {ldap-injection: 1}
  - {names: javax.naming.directory.BasicAttributes.put, passes: []}
  - {names: [javax.naming.directory.DirContext.search, "org.springframework.ldap.core.LdapTemplate.search{,ForObject}"], source: database}
  - names: javax.naming.directory.DirContext.{search,lookup,bind,unbind,getAttributes,modifyAttributes,destroySubcontext}
    sink: {ldap-injection: 0}
    text: =$
    given: there must be an entry below the intended one that the input should not reach
  - {names: [org.springframework.ldap.filter.HardcodedFilter, com.unboundid.ldap.sdk.Filter.create], sink: {ldap-injection: 0}, passes: []}
  - {names: com.unboundid.ldap.sdk.LDAPConnection.search, sink: {ldap-injection: 2}, text: "=", passes: []}
