# How Compose and Kubernetes run containers, and whom a cluster trusts.
version: 1
rules:
  - id: container-privileged
    title: Privileged container
    category: iac_misconfig
    cwe: 250
    severity: high
    why: >-
      A privileged container has every capability and every device of its host. Whoever takes over its
      program is root on the host.
    fix: >-
      Remove the setting, and add only the capabilities and devices that the program needs.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  privileged: true
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  privileged: false

  - id: container-runtime-socket
    title: Container runtime's socket in a container
    category: iac_misconfig
    cwe: 250
    severity: high
    why: >-
      The socket lets the container start another one, privileged and with the host's disk. That is root on
      the host.
    fix: >-
      Remove the mount. Where a program must watch containers, put a proxy in between that allows only those
      requests.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      compose:
        file: compose.yaml
        bad: |
          services:
            web:
              image: example.org/shop:1.4
              volumes:
                - /var/run/docker.sock:/var/run/docker.sock:ro
        good: |
          services:
            web:
              image: example.org/shop:1.4
              volumes:
                - ./static:/srv/static:ro

  - id: container-host-path
    title: System folder of the host in a container
    category: iac_misconfig
    cwe: 250
    severity: high
    why: >-
      Writing to the host's system folders gives control of the host, and reading them can give its keys and
      those of other containers.
    fix: >-
      Mount only the files that the program needs, read-only, or use a volume.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                volumeMounts:
                  - {name: data, mountPath: /data}
            volumes:
              - name: data
                hostPath: {path: /etc}
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                volumeMounts:
                  - {name: data, mountPath: /data}
            volumes:
              - name: data
                emptyDir: {}

  - id: container-host-namespace
    title: Container in a namespace of its host
    category: iac_misconfig
    cwe: 653
    severity: medium
    why: >-
      The container can reach what the host keeps to itself: other processes, their memory, or services that
      listen only on localhost.
    fix: >-
      Remove the setting, and publish the ports that are needed.
    references:
      - https://cwe.mitre.org/data/definitions/653.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
            hostPID: true
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
            hostPID: false

  - id: container-capability
    title: Dangerous capability
    category: iac_misconfig
    cwe: 250
    severity: medium
    why: >-
      The capability gives power over the kernel, the network or other processes, which helps an intruder to
      leave the container.
    fix: >-
      Drop all capabilities, and add back only narrow ones such as NET_BIND_SERVICE.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  capabilities: {add: [SYS_ADMIN]}
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}

  - id: container-unconfined
    title: Container without its confinement
    category: iac_misconfig
    cwe: 693
    severity: medium
    why: >-
      Seccomp, AppArmor, SELinux and masked paths keep a container from the parts of the kernel that escapes
      rely on. One of them is turned off.
    fix: >-
      Use the runtime's default profile, or one that allows only the extra calls that are needed.
    references:
      - https://cwe.mitre.org/data/definitions/693.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  seccompProfile: {type: Unconfined}
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  seccompProfile: {type: RuntimeDefault}

  - id: container-root-user
    title: Container told to run as root
    category: iac_misconfig
    cwe: 250
    severity: medium
    why: >-
      Whoever takes over the program owns the container and all that is mounted in it, whatever user the
      image names.
    fix: >-
      Name a user without privileges, and give it the volumes that it writes to.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  runAsUser: 0
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  runAsUser: 10001

  - id: container-privilege-escalation
    title: Privilege escalation allowed
    category: iac_misconfig
    cwe: 250
    severity: low
    why: >-
      A setuid program in the image can give a process more rights than the container was started with.
    fix: >-
      Set allowPrivilegeEscalation to false.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  allowPrivilegeEscalation: true
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                securityContext:
                  allowPrivilegeEscalation: false

  - id: container-no-database-password
    title: Database without a password
    category: iac_misconfig
    cwe: 306
    severity: medium
    why: >-
      The variable makes the database accept connections without a password. Whoever reaches its port can
      read and change all its data.
    fix: >-
      Remove the variable, and supply a password from a secret.
    references:
      - https://cwe.mitre.org/data/definitions/306.html
    examples:
      compose:
        file: compose.yaml
        bad: |
          services:
            db:
              image: postgres:17
              environment:
                POSTGRES_HOST_AUTH_METHOD: trust
        good: |
          services:
            db:
              image: postgres:17
              environment:
                POSTGRES_PASSWORD_FILE: /run/secrets/db

  - id: compose-published-port
    title: Database port published on every address
    category: iac_misconfig
    cwe: 668
    severity: low
    why: >-
      Docker publishes a port on all the host's addresses, and ahead of host firewalls such as ufw.
    fix: >-
      Put 127.0.0.1: before the port, or remove it: other services reach it over the Compose network.
    references:
      - https://cwe.mitre.org/data/definitions/668.html
    examples:
      compose:
        file: compose.yaml
        bad: |
          services:
            db:
              image: postgres:17
              ports:
                - "5432:5432"
        good: |
          services:
            db:
              image: postgres:17
              ports:
                - "127.0.0.1:5432:5432"

  - id: kubernetes-wildcard-role
    title: Role that allows everything
    category: iac_misconfig
    cwe: 269
    severity: high
    why: >-
      The role allows every verb on every resource. Its holder can read all secrets and start a pod that
      takes over a node.
    fix: >-
      List the resources and verbs that are needed.
    references:
      - https://cwe.mitre.org/data/definitions/269.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: deployer}
          rules:
            - apiGroups: ["*"]
              resources: ["*"]
              verbs: ["*"]
        good: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: deployer}
          rules:
            - apiGroups: [apps]
              resources: [deployments]
              verbs: [get, patch]

  - id: kubernetes-role-escalation
    title: Role that can gain further rights
    category: iac_misconfig
    cwe: 269
    severity: medium
    why: >-
      With escalate, bind or impersonate, the holder can obtain rights that the role does not list.
    fix: >-
      Remove these verbs, or limit them with resourceNames.
    references:
      - https://cwe.mitre.org/data/definitions/269.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: deployer}
          rules:
            - apiGroups: [""]
              resources: [users]
              verbs: [impersonate]
        good: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: deployer}
          rules:
            - apiGroups: [apps]
              resources: [deployments]
              verbs: [get, patch]

  - id: kubernetes-reads-all-secrets
    title: Role that reads every secret
    category: iac_misconfig
    cwe: 269
    severity: low
    why: >-
      The holder can read the secrets of every namespace, among them the credentials of stronger accounts.
    fix: >-
      Use a Role in each namespace that needs it, or limit the rule with resourceNames.
    references:
      - https://cwe.mitre.org/data/definitions/269.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: deployer}
          rules:
            - apiGroups: [""]
              resources: [secrets]
              verbs: [get]
        good: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: deployer}
          rules:
            - apiGroups: [""]
              resources: [secrets]
              resourceNames: [shop-tls]
              verbs: [get]

  - id: kubernetes-cluster-admin
    title: Service account that is cluster-admin
    category: iac_misconfig
    cwe: 269
    severity: medium
    why: >-
      Whoever takes over a pod that uses the account owns the cluster.
    fix: >-
      Bind the account to a role that lists what it needs.
    references:
      - https://cwe.mitre.org/data/definitions/269.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: deployer}
          roleRef: {kind: ClusterRole, name: cluster-admin}
          subjects:
            - {kind: ServiceAccount, name: deployer, namespace: ci}
        good: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: deployer}
          roleRef: {kind: ClusterRole, name: deployer}
          subjects:
            - {kind: ServiceAccount, name: deployer, namespace: ci}

  - id: kubernetes-public-binding
    title: Role given to everyone
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      The subject stands for anyone who reaches the API server, or for every account that it knows.
    fix: >-
      Bind the role to named users, groups or service accounts.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: deployer}
          roleRef: {kind: ClusterRole, name: edit}
          subjects:
            - {kind: Group, name: "system:unauthenticated"}
        good: |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: deployer}
          roleRef: {kind: ClusterRole, name: edit}
          subjects:
            - {kind: Group, name: release-team}

  - id: kubernetes-exposed-service
    title: Database or administrative port on a load balancer
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      The load balancer offers the port to the internet, where scanners soon find it and try passwords and
      exploits.
    fix: >-
      Use a ClusterIP service or an internal load balancer, or set loadBalancerSourceRanges.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Service
          metadata: {name: db}
          spec:
            type: LoadBalancer
            ports:
              - port: 5432
        good: |
          apiVersion: v1
          kind: Service
          metadata: {name: db}
          spec:
            type: ClusterIP
            ports:
              - port: 5432

  - id: kubernetes-open-control-plane
    title: Cluster component that skips its access check
    category: iac_misconfig
    cwe: 306
    severity: medium
    why: >-
      The flag lets whoever reaches the component use it without logging in or without authorisation.
    fix: >-
      Remove the flag, and grant access through RBAC.
    references:
      - https://cwe.mitre.org/data/definitions/306.html
    examples:
      kubernetes:
        file: deploy.yaml
        bad: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                args: [--authorization-mode=AlwaysAllow]
        good: |
          apiVersion: v1
          kind: Pod
          metadata: {name: shop}
          spec:
            containers:
              - name: web
                image: example.org/shop:1.4
                args: [--authorization-mode=RBAC]
