import json


def test_compose_follows_anchors_defaults_and_both_forms_of_mounts_and_ports(agrees):
    agrees(
        {
            "stack.yml": """
            x-base: &base
              pid: host # medium: container-host-namespace
            services:
              agent:
                <<: *base
                image: agent
                cap_add: [CHOWN, cap_sys_admin] # medium: container-capability
                volumes:
                  - ${SOCKET:-/run/docker.sock}:/s # high: container-runtime-socket
                  - /:/host:ro,rslave # medium: container-host-path
                  - {type: bind, source: /etc/, target: /e} # high: container-host-path
                  - /etc/localtime:/etc/localtime
                  - /root
                ports:
                  - ${PORT:-15432}:5432 # low?: compose-published-port
                  - {target: 6379, published: 6379} # low?: compose-published-port
                  - "[::1]:3306:3306"
                  - 2222:22
            """,
            "compose.dev.yaml": "services:\n  a:\n    privileged: true # medium?: container-privileged\n",
            "other.yaml": "services:\n  mailer:\n    privileged: true\n",
        }
    )


def test_pods_are_found_in_jobs_lists_and_json(agrees, audited):
    agrees(
        {
            "all.yaml": """
            apiVersion: v1
            kind: List
            items:
              - kind: CronJob
                spec:
                  jobTemplate:
                    spec:
                      template:
                        spec:
                          initContainers:
                            - securityContext: {runAsUser: 0} # low: container-root-user
                          containers:
                            - name: job
                              securityContext: {privileged: true, runAsUser: 0} # high: container-privileged
                              volumeMounts: [{name: proc, readOnly: true}]
                          volumes:
                            - {name: proc, hostPath: {path: /proc}} # low: container-host-path
                            - {name: spare, hostPath: {path: /}} # medium?: container-host-path
            """
        }
    )
    pod = json.dumps({"apiVersion": "v1", "kind": "Pod", "spec": {"hostPID": True}}, indent="\t")
    assert [f.line for f in audited({"pod.json": pod}).findings if f.path == "pod.json"] == [5]


def test_a_pods_context_and_its_containers_answer_for_each_other(agrees):
    agrees(
        {
            "pods.yaml": """
            apiVersion: v1
            kind: Pod
            spec:
              securityContext: {runAsUser: 0} # refuted: container-root-user
              containers:
                - securityContext: {runAsUser: 1000}
            ---
            apiVersion: v1
            kind: Pod
            spec:
              securityContext: {runAsNonRoot: true}
              containers:
                - {name: a, securityContext: {runAsUser: 0}} # refuted: container-root-user
                - securityContext: {runAsUser: 0, runAsNonRoot: false} # medium: container-root-user
            """
        }
    )


def test_roles_and_services_are_weighed_by_their_reach(agrees):
    agrees(
        {
            "access.yaml": """
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            rules:
              - {apiGroups: ["*"], resources: ["*"], verbs: ["*"]} # medium: kubernetes-wildcard-role
              - {apiGroups: [example.org], resources: ["*"], verbs: ["*"]}
            ---
            kind: ClusterRoleBinding
            roleRef: {name: "system:public-info-viewer"}
            subjects: [{name: "system:unauthenticated"}]
            ---
            kind: Service
            spec:
              type: LoadBalancer
              loadBalancerSourceRanges: [10.0.0.0/8]
              ports: [{port: 80, targetPort: 6379}] # refuted: kubernetes-exposed-service
            """
        }
    )


def test_a_charts_values_decide_its_branches(agrees):
    report = agrees(
        {
            "chart/Chart.yaml": "name: shop\n",
            "chart/values.yaml": """
            debug: false
            mode: node
            securityContext:
              privileged: true # medium?: container-privileged
            exporter:
              enabled: false
              hostPID: true # refuted: container-host-namespace
            """,
            "chart/templates/pod.yaml": """
            {{- /* A comment
              over two lines: }} */ -}}
            apiVersion: v1
            kind: Pod
            metadata:
              name: {{ include "name" . }}-web
              labels: {{- include "labels" . | nindent 4 }}
                tier: "{{ .Values.tier | default "web" }}"
            spec:
              {{- if and .Values.debug (not .Values.other) }}
              hostPID: true # refuted: container-host-namespace
              {{- else if eq .Values.mode "node" }}
              hostIPC: true # medium: container-host-namespace
              {{- end }}
              containers:
                - name: web
                  image: {{ .Values.image }}:{{ .Values.tag }}
                  securityContext:
            {{ toYaml .Values.securityContext | indent 8 }}
                    privileged: {{ if include "x" . }}true{{ end }} # medium?: container-privileged
            """,
        }
    )
    assert {f.refutation.code for f in report.refuted} == {"debug: false", "enabled: false"}


def test_a_jinja_template_is_read_around_its_tags(agrees):
    agrees(
        {
            "compose.yml.j2": """
            services:
              {{ name }}:
                image: {{ image }}
                command: [{% if a %}"one"{% else %}"{{ two }}"{% endif %}]
                {% if debug %}
                privileged: true # medium?: container-privileged
                {% endif %}
                pid: host # medium: container-host-namespace
            """
        }
    )
