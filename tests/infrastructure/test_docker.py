import pytest


def test_only_the_final_stage_and_its_ancestors_decide_the_user(agrees):
    agrees(
        {
            "a/Dockerfile": "FROM x:1 AS build\nUSER root\nFROM x:1\nUSER app\nCMD run\n",
            "b/Dockerfile": "FROM x:1 AS Base\nUSER 0:0 # medium: docker-root-user\nFROM base\nCMD run\n",
            "c/Dockerfile": "FROM x:1 AS base\nUSER app\nFROM base\nCMD run\n",
            "d/Dockerfile": "FROM x:1 AS a\nUSER app\nFROM x:1 # low?: docker-no-user\nCMD run\n",
            "e/Dockerfile": "FROM example.org/static:nonroot\nCMD run\n",
        }
    )


def test_a_later_user_is_cited_against_root(agrees):
    report = agrees({"Dockerfile": "FROM x:1\nUSER root # refuted: docker-root-user\nRUN make\nuser app\n"})
    assert report.refuted[0].refutation.code == "user app"


def test_an_entry_point_may_drop_root(agrees):
    agrees(
        {
            "a.Dockerfile": 'FROM x:1\nUSER root # refuted: docker-root-user\nCMD ["gosu", "app", "run"]\n',
            "b.Dockerfile": "FROM x:1\nUSER root # medium?: docker-root-user\nRUN apk add su-exec\n",
        }
    )


def test_arguments_are_filled_in(agrees):
    agrees(
        {
            "Containerfile": """
            ARG TAG=latest
            ARG WHO=root
            FROM debian:${TAG} # low: image-unpinned
            ARG WHO
            USER $WHO # medium: docker-root-user
            """
        }
    )


def test_downloads_are_found_on_their_own_lines(agrees):
    agrees(
        {
            "Dockerfile": """
            FROM x:1
            RUN set -e \\
                # a comment inside

                && curl -o a.tgz https://example.org/a.tgz # refuted: docker-unverified-download \\
                && echo "$SUM a.tgz" | sha256sum -c
            RUN <<EOF
            cd /opt
            wget http://example.org/b.tgz # medium: docker-unverified-download
            EOF
            ADD https://example.org/c.jar /opt/ # low: docker-unverified-download
            ADD --checksum=sha256:00 https://example.org/d.jar /opt/
            RUN curl https://example.org/e | sudo -E bash - # low: docker-piped-script
            RUN sh -c "$(curl -fsS http://example.org/f)" # medium: docker-piped-script
            RUN curl https://example.org/signing | gpg --dearmor
            RUN curl -f http://localhost:8000/ready && echo "curl https://example.org/g | sh"
            """
        }
    )


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("curl -fsSLk $URL", ["docker-tls-disabled"]),
        ("curl -fsSL $URL | sort -k 2", []),
        ("pip install --trusted-host example.org tool", ["docker-tls-disabled"]),
        ("chmod 1777 /scratch && chmod 777 /tmp", []),
        ("echo $((1<<shift))", []),
    ],
)
def test_a_switch_counts_only_for_its_own_command(audited, command, rules):
    report = audited({"Dockerfile": f"FROM x:1\nRUN {command}\nUSER app\nCMD run\n"})
    assert [finding.rule for finding in report.findings] == rules


def test_a_build_stages_secrets_are_not_shipped(agrees):
    agrees({"Dockerfile": "FROM x:1\nARG NPM_TOKEN\nCOPY id_rsa /root/\nFROM x:1\nARG VITE_API_KEY\n"})


def test_a_windows_dockerfile_continues_lines_with_a_backtick(agrees):
    agrees({"Dockerfile": "# escape=`\nFROM x:1\nRUN a `\n C:\\\nUSER 0 # medium: docker-root-user\n"})


@pytest.mark.parametrize(
    ("check", "unverified"),
    [
        ('echo "$SUM  /opt/a.tgz" | sha256sum -c', [3]),
        ("gpg --verify b.jar.asc", [2]),
        ("sha256sum --check SUMS", []),
        ("sha256sum /opt/a.tgz b.jar", [2, 3]),
    ],
)
def test_a_check_covers_only_the_download_that_it_names(audited, check, unverified):
    downloads = "RUN curl -o /opt/a.tgz https://example.org/latest\nRUN wget https://example.org/b.jar"
    report = audited({"Dockerfile": f"FROM x:1\n{downloads}\nRUN {check}\nUSER app\n"})
    assert sorted(finding.line for finding in report.findings) == unverified
