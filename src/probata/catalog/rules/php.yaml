# Flaws that only PHP's own constructs make possible.
version: 1
rules:
  - id: file-inclusion
    title: File inclusion
    category: injection
    cwe: 98
    severity: high
    grammar: path
    stored: [database, file]
    local: spliced
    why: >-
      Input chooses the file that `include` or `require` runs. Whoever controls it can run any script on
      the server, or any log or upload that holds code of theirs, and read other files through PHP's filters.
    fix: >-
      Choose the file from a fixed list, by a key that the request gives.
    references:
      - https://cwe.mitre.org/data/definitions/98.html
    examples:
      php:
        file: index.php
        bad: |
          <?php
          include 'pages/' . $_GET['page'] . '.php';
        good: |
          <?php
          $pages = ['home' => 'pages/home.php', 'help' => 'pages/help.php'];
          include $pages[$_GET['page']] ?? 'pages/home.php';

  - id: variable-injection
    title: Variables set from the request
    category: injection
    cwe: 621
    severity: medium
    why: >-
      `extract` makes a variable of every key that it is given. Whoever sends the request can overwrite any
      variable in scope, such as a path, a query or the flag that says they are signed in.
    fix: >-
      Read each expected key by its name.
    references:
      - https://cwe.mitre.org/data/definitions/621.html
    examples:
      php:
        file: index.php
        bad: |
          <?php
          $is_admin = false;
          extract($_POST);
        good: |
          <?php
          $is_admin = false;
          $title = $_POST['title'] ?? '';
