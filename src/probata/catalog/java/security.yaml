# Spring Security, CORS, and JSON Web Tokens: JJWT, Auth0's and Nimbus.
version: 1

aliases:
  org.springframework.security.config.web.server.ServerHttpSecurity: &http org.springframework.security.config.annotation.web.builders.HttpSecurity
  org.springframework.web.servlet.config.annotation.CorsRegistration: &cors org.springframework.web.cors.CorsConfiguration

types:
  - {names: [&any org.springframework.web.cors.ForAnyOrigin, &credentials org.springframework.web.cors.WithCredentials], extends: *cors}

calls:
  # The builder itself has no `disable`, so it can stand for the configurer that `csrf` hands out.
  - {names: "*.csrf", when: {0: [absent]}, returns: *http}
  - {names: org.springframework.security.config.annotation.web.builders.HttpSecurity.csrf, callback: {function: 0, arguments: self}, returns: *http}
  - {names: org.springframework.security.config.annotation.web.builders.HttpSecurity.<any>, when: {0: [given]}, returns: *http}
  - names: org.springframework.security.config.annotation.web.builders.HttpSecurity.disable
    flag: csrf-disabled
    given: the application must know its users by a cookie, or by anything else that a browser sends unasked

  # Spring refuses `*` among plain origins once credentials are allowed, but not among patterns.
  - {names: org.springframework.web.servlet.config.annotation.CorsRegistry.addMapping, returns: *cors}
  - {names: "org.springframework.web.cors.CorsConfiguration.{allowedMethods,allowedHeaders,exposedHeaders,maxAge}", returns: self}
  - {names: &patterns "org.springframework.web.cors.CorsConfiguration.{addAllowedOriginPattern,setAllowedOriginPatterns,allowedOriginPatterns}", when: {0: ["*"], self: [*credentials]}, flag: permissive-cors}
  - {names: *patterns, when: {0: ["*"]}, becomes: *any, returns: *any}
  - {names: &allows "org.springframework.web.cors.CorsConfiguration.{setAllowCredentials,allowCredentials}", only: {0: [true], self: [*any]}, flag: permissive-cors}
  - {names: *allows, only: {0: [true]}, becomes: *credentials, returns: *credentials}
  - {names: org.springframework.web.bind.annotation.CrossOrigin, when: {originPatterns: ["*"], allowCredentials: ["true"]}, flag: permissive-cors}

  - {names: [org.springframework.session.web.http.DefaultCookieSerializer.setUseSecureCookie, javax.servlet.SessionCookieConfig.setSecure], only: {0: [false]}, flag: cookie-without-secure}
  - {names: [org.springframework.session.web.http.DefaultCookieSerializer.setUseHttpOnlyCookie, javax.servlet.SessionCookieConfig.setHttpOnly], only: {0: [false]}, flag: cookie-without-httponly}
  - {names: javax.servlet.ServletContext.getSessionCookieConfig, returns: javax.servlet.SessionCookieConfig}

  - {names: ["*.{parseClaimsJwt,parsePlaintextJwt,parseUnsecuredClaims}", com.nimbusds.jwt.PlainJWT.parse, com.auth0.jwt.algorithms.Algorithm.none], flag: unverified-jwt}
  - {names: com.auth0.jwt.JWT.decode, flag: unverified-jwt, given: nothing else must verify the token before its claims are trusted}
  - {names: "*.printStackTrace", when: {0: [javax.servlet.ResponseBody]}, flag: stack-trace-exposure}
