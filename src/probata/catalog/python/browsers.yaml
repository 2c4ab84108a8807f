# Browsers that a server drives: Selenium and Playwright.
version: 1

aliases:
  "selenium.webdriver.{Chrome,Firefox,Edge,Safari,Remote,remote.webdriver.WebDriver}": selenium.WebDriver
  "playwright.{sync_api,async_api}": playwright
  "playwright.{sync_playwright,async_playwright}": playwright.Playwright
  playwright.BrowserContext: playwright.Browser

attributes:
  - {names: selenium.WebDriver.page_source, source: reply}
  - {names: "playwright.Playwright.{chromium,firefox,webkit}", type: playwright.BrowserType}

calls:
  - {names: selenium.WebDriver, passes: []}
  - {names: selenium.WebDriver.get, sink: {ssrf: 0|url}, passes: []}

  - {names: playwright.Playwright.start, returns: self}
  - names: playwright.{BrowserType.{launch,launch_persistent_context,connect},Browser.new_context}
    passes: []
    returns: playwright.Browser
  - {names: playwright.Browser.new_page, passes: [], returns: playwright.Page}
  - {names: playwright.Page.goto, sink: {ssrf: 0|url}, source: reply}
  - {names: "*.goto", imports: playwright, sink: {ssrf: 0|url}, source: reply}
  - {names: playwright.Page.content, source: reply}
  - names: playwright.{Browser.{new_context,new_page},BrowserType.launch_persistent_context}
    when: {ignore_https_errors: [true]}
    flag: unverified-tls
