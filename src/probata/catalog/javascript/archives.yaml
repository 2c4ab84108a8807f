# Archives, which name their own members: adm-zip, unzipper, unzip, tar, tar-stream and node-stream-zip.
version: 1

aliases:
  "{unzip,unzip-stream,unzip2,node-unzip-2}": unzipper

attributes:
  - {names: unzipper.Directory.files, source: archive}

calls:
  - {names: "adm-zip.extractAllTo{,Async}", sink: {unsafe-extraction: self}, given: the library must be older than 0.5.2}
  - {names: "tar.{x,extract}", only: {0.preservePaths: [true]}, sink: {unsafe-extraction: 0.file}}
  - {names: "adm-zip.{getEntries,getEntry}", source: archive}
  - {names: "unzipper.Open.{file,buffer,url,s3}", passes: [], returns: unzipper.Directory}
  - {names: [unzipper.Parse, tar-stream.extract, "tar.{Parse,Parser,t,list}"], passes: [], returns: unzipper.Entries}
  - {names: "*.pipe", only: {0: [unzipper.Entries]}, passes: [], returns: unzipper.Entries}
  - {names: unzipper.Entries.on, when: {0: [entry]}, source: archive}
  - {names: [node-stream-zip.entries, node-stream-zip.async.entries], source: archive}
