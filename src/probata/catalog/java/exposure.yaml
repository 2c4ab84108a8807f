# Uploads, temporary files, permissions, and the settings of servers.
version: 1

types:
  - {names: freemarker.template.TemplateExceptionHandler}

calls:
  - names:
      - org.springframework.{web.multipart.MultipartFile,http.codec.multipart.FilePart}.transferTo
      - javax.servlet.http.Part.write
      - org.apache.commons.fileupload.FileItem.write
      - java.io.FileOutputStream
      - java.nio.file.Files.{write,newOutputStream}
      - org.apache.commons.io.FileUtils.writeByteArrayToFile
    sink: {unrestricted-upload: 0}
    input: &uploaded-name '\.(get(Original|Submitted)File[nN]ame|FileItem(Stream)?\.getName|FilePart\.filename|FileUpload\.fileName)$'
  - names: [java.nio.file.Files.copy, "org.apache.commons.io.FileUtils.{copyInputStreamToFile,copyToFile}", org.springframework.util.FileCopyUtils.copy]
    sink: {unrestricted-upload: 1}
    input: *uploaded-name

  - {names: com.google.common.io.Files.createTempDir, flag: insecure-temp-file}
  - {names: java.io.File.setWritable, only: {0: [true], 1: [false]}, flag: world-writable-file}
  - {names: java.nio.file.attribute.PosixFilePermissions.fromString, only: {0: ['~^.{7}w.$']}, flag: world-writable-file}
  - {names: "org.eclipse.jetty.server.handler.ResourceHandler.set{DirectoriesListed,DirAllowed}", only: {0: [true]}, flag: directory-listing}
  - {names: javax.servlet.Descriptor.setting, only: {0: [listings, dirAllowed], 1: ["true"]}, flag: directory-listing}
  - {names: javax.servlet.Descriptor.setting, only: {0: [secure], 1: ["false"]}, flag: cookie-without-secure}
  - {names: javax.servlet.Descriptor.setting, only: {0: [http-only], 1: ["false"]}, flag: cookie-without-httponly}

  - {names: freemarker.template.Configuration.setTemplateExceptionHandler, only: {0: [freemarker.template.TemplateExceptionHandler.HTML_DEBUG_HANDLER]}, flag: debug-pages}
  - {names: freemarker.template.Configuration.setAutoEscapingPolicy, only: {0: [freemarker.template.Configuration.DISABLE_AUTO_ESCAPING_POLICY]}, flag: autoescape-off}
  - {names: "{io.pebbletemplates,com.mitchellbosecke}.pebble.PebbleEngine.Builder.<any>", passes: [], returns: self}
  - {names: "{io.pebbletemplates,com.mitchellbosecke}.pebble.PebbleEngine.Builder.autoEscaping", only: {0: [false]}, flag: autoescape-off}
