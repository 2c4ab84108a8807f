# Files that others can read, change or blow up.
version: 1
rules:
  exposed-files:
    title: 私有文件被提供给客户端
    why: 客户端可以下载并非为其准备的文件，例如源代码、配置、数据库或日志，连同其中的密钥和个人数据。
    fix: 只对外提供一个仅含公开文件的目录，其他下载一律先校验角色。
  directory-listing:
    title: 目录内容被列给客户端
    why: 客户端能得知目录中每个文件的名字，因此难以猜测的文件名起不到任何保护作用。
    fix: 关闭目录列表，或只向每个用户展示其自己的文件。
  insecure-temp-file:
    title: 临时文件先命名后创建
    why: 在选定文件名与创建文件之间，同一台机器上的其他用户可以抢先放入自己的文件或链接。
    fix: 改用命名的同时即创建文件的调用，例如 `tempfile.NamedTemporaryFile`。
  world-writable-file:
    title: 任何用户都能修改的文件
    why: 同一台机器上的其他用户或服务都可以替换该文件的内容。
    fix: 只把写权限授予所有者或某一个用户组。
  decompression-bomb:
    title: 解压输入时未限制大小
    why: 几 KB 的压缩输入可能解压出数 GB 的数据，耗尽服务器的内存或磁盘。
    fix: 解压到设定的字节数即停止。对于压缩包，先累加各成员的大小。
phrases:
  "the folder must hold files that are not meant for everyone": "该目录中须有不应对所有人公开的文件"
  "the route must be open to users who should not see it": "该路由须对不应看到这些内容的用户开放"
  "the members must be unpacked without a look at their sizes": "各成员须在未检查大小的情况下被解压"
  "the sizes of its members are held to a limit": "其各成员的大小受到上限约束"
