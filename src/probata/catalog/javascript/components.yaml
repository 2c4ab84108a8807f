# Vue, Nuxt's pages and Svelte. What is reactive is taken for its value.
version: 1
aliases:
  "{@vue/composition-api,@nuxtjs/composition-api,#app}": vue
  vue-router/composables: vue-router
  builtins.$page: $app/state.page
attributes:
  - {names: ["*.$route", builtins.$route, vue-router.Route.value, vue-router.Router.currentRoute], type: vue-router.Route}
  - names: ["vue-router.Route.{query,params,hash}", $app/state.page.params]
    source: remote
    effect: &in-browser {mark: safe, detail: [ssrf, path-traversal, regex-injection], note: "is read in the browser, and not on a server"}
  - {names: $app/state.page.url, type: builtins.PageURL}
calls:
  - {names: "{vue-router,vue,builtins}.useRoute", passes: [], returns: vue-router.Route}
  - {names: "{vue-router,vue,builtins}.useRouter", passes: [], returns: vue-router.Router}
  - {names: "vue-router.Router.{push,replace}", passes: []}
  - {names: builtins.navigateTo, when: {1.external: [true]}, sink: {open-redirect: 0}}
  - {names: "{vue,builtins}.{ref,shallowRef,unref,toValue}", passes: [0]}
  - {names: ["{vue,builtins}.{reactive,readonly,defineComponent,defineNuxtComponent}", vue.extend, "builtins.{$state,$derived}"], op: itself}
  - {names: "{vue,builtins}.computed", when: {0.get: [given]}, callback: {function: 0.get}}
  - {names: ["{vue,builtins}.computed", builtins.$derived.by], callback: {function: 0}}
