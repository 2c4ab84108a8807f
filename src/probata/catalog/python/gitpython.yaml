# GitPython. Its high-level calls refuse dangerous options and protocols; those of `Repo.git` do not.
version: 1

aliases:
  "git.{repo,repo.base,cmd}": git
  git.base: git

attributes:
  - {names: git.Repo.git, type: git.Git}

calls:
  - {names: "git.Repo{,.init}", sink: {path-traversal: 0|path}, passes: [], returns: git.Repo}
  - names: git.Repo.clone_from
    sink: {ssrf: 0|url, path-traversal: 1|to_path}
    passes: []
    returns: git.Repo
  - names: git.Repo.clone_from
    when: {allow_unsafe_options: [true]}
    sink: {argument-injection: multi_options}

  - {names: git.Git, passes: []}
  - {names: git.Git.execute, sink: {command-injection: 0|command}, shape: argv, passes: []}
  # These commands have an option that runs a program or writes a file.
  - names: &commands git.Git.{clone,fetch,pull,push,ls_remote,archive,log,diff,show,grep,rebase}
    unless: {0: [--], 1: [--]}
    because: "`--` ends the options before it"
    sink: {argument-injection: 0..}
    text: ^$
  - {names: *commands, passes: []}
