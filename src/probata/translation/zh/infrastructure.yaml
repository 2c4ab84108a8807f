version: 1
rules:
  docker-root-user:
    title: "以 root 运行的镜像"
    why: "最终阶段的最后一条 USER 是 root。攻陷程序的人将控制整个容器，只需再利用一个内核或挂载缺陷即可进入宿主机。"
    fix: "先完成需要 root 的工作，再以无特权的 USER 结束该阶段。"
  docker-no-user:
    title: "未指定用户的镜像"
    why: "最终阶段启动了程序却没有 USER。此时多数基础镜像会以 root 运行它。"
    fix: "创建一个无特权的用户，并在 USER 指令中指定它。"
  docker-piped-script:
    title: "下载内容直接交给解释器执行"
    why: "构建过程会执行服务器发来的任何内容。控制该服务器或未加密连接的人就能控制镜像。"
    fix: "通过 HTTPS 保存脚本的固定版本，校验其校验和后再运行。"
  docker-unverified-download:
    title: "未经校验的下载"
    why: "构建时下载了文件，却没有确认它就是预期的文件。被替换的发布包会进入此后的每个镜像。"
    fix: "使用文件前先核对记录的校验和或签名。ADD 支持 --checksum。"
  docker-tls-disabled:
    title: "镜像中关闭了证书校验"
    why: "证书不再被校验，网络路径上的任何人都能替换下载的内容。"
    fix: "去掉该开关。若使用私有证书颁发机构，请将其证书加入镜像的信任库。"
  docker-unsigned-packages:
    title: "安装软件包时不校验签名"
    why: "包管理器被要求接受无人签名的软件包。镜像站或代理因此能以 root 身份安装任何东西。"
    fix: "去掉该开关，并安装软件源的签名密钥。"
  docker-secret-argument:
    title: "通过构建参数传入机密"
    why: "最终阶段构建参数的值会保留在镜像历史中，任何拉取镜像的人都能读到。"
    fix: "改用 RUN --mount=type=secret，并更换构建已发布镜像时用过的机密。"
  docker-copied-credentials:
    title: "凭据被复制进镜像"
    why: "私钥或凭据文件进入了最终镜像的某一层。在之后的层中删除并不能将其清除。"
    fix: "改用 RUN --mount=type=ssh 或 --mount=type=secret，它们不会在层中留下内容。"
  docker-world-writable:
    title: "所有用户都能修改的文件"
    why: "容器中的任何进程都能替换这些文件，从而获得运行或读取它们的用户的权限。"
    fix: "用 chown 把文件交给需要它的用户，不给其他用户写权限。"
  docker-passwordless-sudo:
    title: "镜像中不受限制的 sudo"
    why: "镜像的用户可以随时成为 root，因此以非 root 身份运行起不到保护作用。"
    fix: "在构建时完成需要 root 的工作，最终镜像中不要包含 sudo。"
  image-unpinned:
    title: "未固定版本的镜像"
    why: "每次拉取都可能得到不同的代码，运行的内容并非审查过的内容。"
    fix: "指定版本，最好指定摘要。"
  container-privileged:
    title: "特权容器"
    why: "特权容器拥有全部能力和宿主机的全部设备。攻陷其程序的人就是宿主机的 root。"
    fix: "去掉该设置，只添加程序需要的能力和设备。"
  container-runtime-socket:
    title: "容器中挂载了容器运行时的套接字"
    why: "借助该套接字，容器可以启动另一个带宿主机磁盘的特权容器，这等同于宿主机的 root。"
    fix: "去掉该挂载。若程序必须监视容器，请在中间加一个只放行这些请求的代理。"
  container-host-path:
    title: "容器中挂载了宿主机的系统目录"
    why: "写入宿主机的系统目录即可控制宿主机，读取它们则可能得到宿主机和其他容器的密钥。"
    fix: "只以只读方式挂载程序需要的文件，或改用数据卷。"
  container-host-namespace:
    title: "容器使用宿主机的命名空间"
    why: "容器能够接触到宿主机的内部资源：其他进程、它们的内存，或只监听本机的服务。"
    fix: "去掉该设置，并只发布需要的端口。"
  container-capability:
    title: "危险的能力"
    why: "该能力可以操纵内核、网络或其他进程，有助于入侵者逃出容器。"
    fix: "先去掉全部能力，再只加回 NET_BIND_SERVICE 等范围很小的能力。"
  container-unconfined:
    title: "解除了限制的容器"
    why: "Seccomp、AppArmor、SELinux 和屏蔽路径使容器无法触及逃逸所依赖的内核功能，而其中一项被关闭了。"
    fix: "使用运行时的默认配置，或只放行所需额外调用的配置。"
  container-root-user:
    title: "被指定以 root 运行的容器"
    why: "无论镜像指定了哪个用户，攻陷程序的人都将控制容器及其中挂载的一切。"
    fix: "指定一个无特权的用户，并把它要写入的数据卷交给它。"
  container-privilege-escalation:
    title: "允许权限提升"
    why: "镜像中的 setuid 程序可以让进程获得高于容器启动时的权限。"
    fix: "将 allowPrivilegeEscalation 设为 false。"
  container-no-database-password:
    title: "没有密码的数据库"
    why: "该变量使数据库接受不带密码的连接。能访问其端口的人可以读取和修改全部数据。"
    fix: "去掉该变量，并通过机密提供密码。"
  compose-published-port:
    title: "数据库端口发布到所有地址"
    why: "Docker 会在宿主机的所有地址上发布端口，并且先于 ufw 等主机防火墙生效。"
    fix: "在端口前加上 127.0.0.1:，或将其去掉：其他服务可以通过 Compose 网络访问它。"
  kubernetes-wildcard-role:
    title: "允许一切操作的角色"
    why: "该角色允许对所有资源执行所有操作。持有者可以读取全部机密，并启动能接管节点的 Pod。"
    fix: "只列出需要的资源和操作。"
  kubernetes-role-escalation:
    title: "能够获取更多权限的角色"
    why: "凭借 escalate、bind 或 impersonate，持有者可以获得角色中并未列出的权限。"
    fix: "去掉这些操作，或用 resourceNames 加以限制。"
  kubernetes-reads-all-secrets:
    title: "能读取全部机密的角色"
    why: "持有者可以读取所有命名空间的机密，其中包括更高权限账户的凭据。"
    fix: "在需要的命名空间中分别使用 Role，或用 resourceNames 限制该规则。"
  kubernetes-cluster-admin:
    title: "拥有 cluster-admin 的服务账户"
    why: "攻陷任何使用该账户的 Pod 即可控制整个集群。"
    fix: "把该账户绑定到只列出所需权限的角色。"
  kubernetes-public-binding:
    title: "授予所有人的角色"
    why: "该主体代表任何能访问 API 服务器的人，或它所认识的每一个账户。"
    fix: "把角色绑定到具名的用户、组或服务账户。"
  kubernetes-exposed-service:
    title: "负载均衡器上的数据库或管理端口"
    why: "负载均衡器把该端口开放给互联网，扫描器很快就会发现它并尝试口令和漏洞。"
    fix: "改用 ClusterIP 服务或内部负载均衡器，或设置 loadBalancerSourceRanges。"
  kubernetes-open-control-plane:
    title: "跳过访问检查的集群组件"
    why: "该参数使任何能访问此组件的人无需登录或授权即可使用它。"
    fix: "去掉该参数，并通过 RBAC 授予访问权限。"
  terraform-open-port:
    title: "向互联网开放的数据库或管理端口"
    why: "该规则允许任何人连接。扫描器很快就会发现这类端口并尝试口令和漏洞。"
    fix: "只允许已知的地址段或其他安全组，并通过 VPN 或堡垒服务访问主机。"
  terraform-open-database:
    title: "放行所有地址的数据库防火墙"
    why: "该托管数据库接受来自整个互联网的连接，数据只靠密码保护。"
    fix: "只列出需要访问的地址，或使用私有端点。"
  terraform-public-database:
    title: "带有公网地址的数据库"
    why: "数据库与互联网之间只隔着一个安全组。"
    fix: "将 publicly_accessible 设为 false，并从网络内部连接。"
  terraform-public-write-bucket:
    title: "任何人都能写入的存储桶"
    why: "任何人都能添加、替换或删除对象，从而改变存储桶提供的内容，费用由所有者承担。"
    fix: "只向具名身份授予写权限。用户上传请使用签名 URL。"
  terraform-public-read-bucket:
    title: "任何人都能读取的存储桶"
    why: "知道存储桶名称的任何人都能下载其中的对象，包括以后添加的对象。"
    fix: "保持存储桶私有，通过 CDN 或签名 URL 提供公开文件。"
  terraform-admin-policy:
    title: "允许一切操作的策略"
    why: "该策略允许对所有资源执行任何操作或任意更改权限。一个泄露的密钥或持有者的一个缺陷就会交出整个账户。"
    fix: "只列出需要的操作和资源。"
  terraform-broad-role:
    title: "覆盖整个账户的管理员角色"
    why: "该角色几乎可以操作账户、项目或订阅中的一切，攻陷其持有者的人也是如此。"
    fix: "只针对用到的服务和资源授予角色。"
  terraform-public-principal:
    title: "任何账户都能使用的资源"
    why: "该授权面向所有人且没有条件。任何拥有该云账户的人都能使用此角色、密钥、队列或数据。"
    fix: "指明需要它的账户或服务，或添加针对来源或组织的条件。"
  terraform-open-oidc-trust:
    title: "任何 GitHub 仓库都能代入的角色"
    why: "该角色信任 GitHub 的令牌，却不检查令牌签发给了哪个仓库。任何人都能从自己的工作流获得这样的令牌。"
    fix: "添加针对 token.actions.githubusercontent.com:sub 的条件，指明仓库及其分支或环境。"
  terraform-public-snapshot:
    title: "与所有账户共享的快照"
    why: "任何拥有 AWS 账户的人都能恢复该快照并读取其中的全部内容。"
    fix: "只与指定的账户共享。"
  terraform-unencrypted-storage:
    title: "关闭了静态加密"
    why: "无需密钥即可读取这些磁盘及由其生成的快照。"
    fix: "开启加密。现有数据通常需要复制到新的资源中。"
  terraform-cleartext-transport:
    title: "接受未加密连接的服务"
    why: "凭据和数据可能以明文传输，路径上的任何人都能读取或篡改。"
    fix: "强制使用 TLS，或重定向到 TLS。"
  terraform-old-tls:
    title: "允许过时的 TLS 版本"
    why: "TLS 1.2 之前的版本依赖已被攻破的哈希和密码算法。"
    fix: "要求 TLS 1.2 或更高版本。"
  terraform-open-metadata:
    title: "工作负载可以取得主机的凭据"
    why: "元数据服务在未启用云厂商所提供保护的情况下发放主机凭据，伪造的请求或 Pod 都能取得它们。"
    fix: "在 AWS 上将 http_tokens 设为 required；在 GKE 上使用 GKE_METADATA。"
  terraform-public-cluster-api:
    title: "向所有地址开放的集群 API"
    why: "任何人都能访问 Kubernetes API，一份泄露的凭据就足以使用它。"
    fix: "只列出需要访问的地址段，或使用私有端点。"
  terraform-cluster-without-rbac:
    title: "未强制执行 RBAC 的集群"
    why: "集群授予的权限超出了角色的范围，任何 Pod 的账户都可能充当管理员。"
    fix: "开启 RBAC 并关闭旧版授权。"
  terraform-audit-log-off:
    title: "关闭了审计日志"
    why: "入侵者读取或更改了什么将不会留下记录。"
    fix: "开启日志，并将其发送到账户用户无法清除的位置。"
  terraform-unpinned-module:
    title: "取自可变分支的模块"
    why: "下一次推送到该模块仓库的任何内容，都会以执行者的凭据运行。"
    fix: "加上 ?ref=，指向某个提交或发布标签。"
  workflow-expression-injection:
    title: "工作流中的表达式注入"
    why: "表达式会在脚本运行前被粘贴进去，因此其中的文本可以加入自己的命令。这些命令会带着作业的令牌和机密运行。"
    fix: "把表达式放入该步骤的 env 变量，并在引号中使用该变量。"
  workflow-environment-injection:
    title: "外部人员的文本被写入 GITHUB_ENV"
    why: "文本中的换行可以定义 BASH_ENV 或 LD_PRELOAD 等其他变量，使后续步骤运行外部人员的代码。"
    fix: "为每个需要该文本的步骤单独设置 env，或把文本写入普通文件。"
  workflow-pasted-input:
    title: "输入被粘贴进脚本"
    why: "可复用工作流或 action 的输入被粘贴进脚本，因此每个调用方都必须知道不能传入标题或分支名。"
    fix: "把每个输入放入该步骤的 env 变量，并在引号中使用该变量。"
  workflow-untrusted-checkout:
    title: "特权工作流中运行拉取请求的代码"
    why: "即使来自复刻仓库，该触发器也会带着本仓库的令牌、机密和缓存运行。拉取请求中的构建脚本或测试可以取走它们。"
    fix: "在 pull_request 触发器下构建。特权操作放到单独的工作流中，并只把构建结果当作数据。"
  workflow-write-all:
    title: "可以写入一切的令牌"
    why: "能接触到该令牌的每个步骤和 action 都可以推送代码、修改发布版本和软件包。"
    fix: "列出每个作业需要的权限。"
  workflow-default-permissions:
    title: "外部人员可触发且使用默认权限"
    why: "外部人员可以启动该工作流，而其令牌的权限取决于仓库设置，在较早的仓库中即为写权限。"
    fix: "在工作流顶部设置 permissions，只为需要的作业放宽。"
  workflow-unpinned-action:
    title: "未固定版本的第三方 action"
    why: "接管该 action 仓库的人可以移动其标签，从而在此工作流中运行代码。"
    fix: "使用完整的提交哈希，并让机器人提出更新。"
  workflow-insecure-commands:
    title: "开启了不安全的工作流命令"
    why: "允许 set-env 和 add-path 后，步骤打印的任何文本都能改变后续步骤的环境。"
    fix: "去掉该变量，改为写入 GITHUB_ENV 或 GITHUB_PATH。"
  workflow-all-secrets:
    title: "一次交出全部机密"
    why: "仓库和组织的全部机密都交给了只需要其中少数几个的代码。"
    fix: "按名称只传递需要的机密。"
  workflow-self-hosted-runner:
    title: "在自托管运行器上处理拉取请求"
    why: "复刻仓库的代码会在你自己的机器上运行，它可以驻留下来并取走后续作业的机密。"
    fix: "拉取请求请使用托管运行器，或每个作业结束后即销毁的运行器。"
  workflow-spoofable-actor:
    title: "信任最后操作者的名称"
    why: "github.actor 是最后操作该拉取请求的人，而不是它的作者。外部人员可以让机器人更新自己的拉取请求。"
    fix: "改为检查 github.event.pull_request.user.login。"
phrases:
  # Details.
  "The image {image} has no fixed tag.": "镜像 {image} 没有固定的标签。"
  "The check is turned off by {code}.": "该校验被 {code} 关闭。"
  "The download is not encrypted.": "该下载未加密。"
  "The container is given {code}.": "容器被授予了 {code}。"
  "The host's {path} is mounted writable.": "宿主机的 {path} 以可写方式挂载。"
  "The host's {path} is mounted read-only.": "宿主机的 {path} 以只读方式挂载。"
  "The container shares the host's {code} namespace.": "容器与宿主机共用 {code} 命名空间。"
  "Open to every address: {code}.": "向所有地址开放：{code}。"
  "Every port is open to every address.": "所有端口都向所有地址开放。"
  "The role allows {code}.": "该角色允许 {code}。"
  "The role {role} is given to {code}.": "角色 {role} 被授予了 {code}。"
  "The role is {code}.": "该角色为 {code}。"
  "An outsider writes {code}.": "{code} 由外部人员填写。"
  "The step at line {line} runs what was checked out.": "第 {line} 行的步骤会运行检出的内容。"
  "Not pinned to a commit: {code}.": "未固定到提交：{code}。"
  # What was tried.
  "The setting is explicit, and nothing in the file overrides it.": "该设置是显式的，文件中没有任何内容覆盖它。"
  "The reference has neither a version nor a digest.": "该引用既没有版本也没有摘要。"
  "The script is run as it arrives, so no later check can cover it.": "脚本一到达就被执行，之后的任何校验都无法覆盖它。"
  "No later command in the stage checks a checksum or a signature.": "该阶段之后没有命令核对校验和或签名。"
  "No later USER leaves root.": "之后没有 USER 切换到非 root 用户。"
  "Mounting it read-only would not help: a socket still takes commands.": "以只读方式挂载也无济于事：套接字仍会接受命令。"
  "The folder's variables and locals were resolved, and nothing in it narrows the setting.": "已解析该目录的变量和局部值，其中没有任何内容收紧该设置。"
  "The expression yields the text itself, and no condition keeps outsiders out.": "表达式的结果就是该文本本身，且没有条件把外部人员排除在外。"
  "No condition, label or environment keeps a fork's pull request out.": "没有条件、标签或环境把复刻仓库的拉取请求排除在外。"
  "The reference is a tag or a branch, which its owner can move.": "该引用是标签或分支，其所有者可以移动它。"
  # Defences.
  "a checksum or a signature is checked after the download": "下载之后核对了校验和或签名"
  "a later USER leaves root before the image is done": "镜像构建完成前，之后的 USER 切换到了非 root 用户"
  "the start command switches to another user": "启动命令会切换到其他用户"
  "the chart's values turn this off by default": "Chart 的 values 默认关闭了此项"
  "every container chooses its own user": "每个容器都指定了自己的用户"
  "the kubelet refuses to start it as root": "kubelet 会拒绝以 root 启动它"
  "the pod has its own user namespace": "Pod 拥有自己的用户命名空间"
  "only the listed addresses may connect": "只有列出的地址可以连接"
  "the load balancer is internal": "该负载均衡器是内部的"
  "by default the resource is not created": "默认情况下不会创建该资源"
  "the resource is not created": "该资源不会被创建"
  "the rule is disabled": "该规则已停用"
  "public access to the bucket is blocked": "存储桶的公开访问已被阻止"
  "a condition narrows the statement": "有条件收紧了该语句"
  "the policy is a boundary, and grants nothing": "该策略是权限边界，不授予任何权限"
  "the condition keeps outsiders' events out": "该条件排除了外部人员触发的事件"
  "no trigger supplies this context": "没有触发器会提供该上下文"
  "this version refuses to check out a fork's code": "该版本会拒绝检出复刻仓库的代码"
  # Preconditions.
  "the start script does not switch to another user": "启动脚本没有切换到其他用户"
  "neither the base image nor the deployment chooses another user": "基础镜像和部署配置都没有指定其他用户"
  "a real secret is passed as this argument": "该参数传入的是真实的机密"
  "others can pull the image": "其他人可以拉取该镜像"
  "the template's condition at line {line} selects it": "模板第 {line} 行的条件选中了它"
  "the chart passes this value to a workload": "Chart 把该值传给了工作负载"
  "an attacker can reach the container's port": "攻击者可以访问容器的端口"
  "an attacker can reach the host": "攻击者可以访问宿主机"
  "this file is also used outside development": "该文件也用于开发以外的环境"
  "a container mounts the volume": "有容器挂载了该数据卷"
  "the role is bound across the cluster": "该角色在整个集群范围内被绑定"
  "the role allows more than the public may do": "该角色的权限超出了公众应有的范围"
  "the cluster gives load balancers public addresses": "集群为负载均衡器分配公网地址"
  "the variable {code} keeps its default": "变量 {code} 保持默认值"
  "the block's count or for_each creates it": "该块的 count 或 for_each 会创建它"
  "its security group lets outsiders in": "其安全组允许外部访问"
  "the bucket holds something that is not meant to be public": "存储桶中有不应公开的内容"
  "neither a private network nor its own log-in protects the domain": "该域既不在私有网络中，也没有自己的登录保护"
  "the policy's Deny statements leave this open": "策略的 Deny 语句没有涵盖此项"
  "the workflow that it follows runs for pull requests from forks": "它所跟随的工作流会为复刻仓库的拉取请求运行"
  "an outsider gets past the check at line {line}": "外部人员通过了第 {line} 行的检查"
  "a caller passes text that an outsider writes": "调用方传入了外部人员填写的文本"
  "it is called for an event that an outsider causes": "它因外部人员触发的事件而被调用"
  "an outsider's commit is merged": "外部人员的提交被合并"
  "the run holds something that a pull request's own code could not reach": "该次运行持有拉取请求自身代码无法取得的东西"
  "the step that passes the text on does not clean it": "传递该文本的步骤没有清理它"
  "a later step runs or loads a file from the checkout": "之后的步骤运行或加载了检出的文件"
  "an outsider makes the bot push to their pull request": "外部人员让机器人向其拉取请求推送"
  "the repository gives its token write access by default": "仓库默认授予其令牌写权限"
  "the called workflow is less trusted than this one": "被调用的工作流不如本工作流可信"
  "the repository is public, and the runner outlives a job": "仓库是公开的，且运行器在作业结束后仍然存在"
  # Skips.
  "a template that cannot be read in full until it is rendered": "渲染之前无法完整读取的模板"
  "invalid YAML at line {line}: {code}": "第 {line} 行的 YAML 无效：{code}"
  "invalid YAML: it holds a character that YAML does not allow": "YAML 无效：含有 YAML 不允许的字符"
  "the YAML alias at line {line} has no anchor that ends before it": "第 {line} 行的 YAML 别名之前没有已结束的锚点"
  "YAML aliases expand to too many values at line {line}": "第 {line} 行的 YAML 别名展开后的值过多"
  "YAML is nested too deeply at line {line}": "第 {line} 行的 YAML 嵌套过深"
  "invalid Dockerfile at line {line}: expected FROM": "Dockerfile 第 {line} 行无效：应为 FROM"
  "invalid Dockerfile at line {line}: expected an instruction": "Dockerfile 第 {line} 行无效：应为一条指令"
  "invalid HCL at line {line}": "第 {line} 行的 HCL 无效"
  "its Terraform values are too large or nested too deeply": "其中的 Terraform 值过大或嵌套过深"
