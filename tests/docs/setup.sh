# What a reader of the page $1 is taken to have already. commands.py sources it beside a new server.
# shellcheck shell=bash

keep() { printf 'export %s=%q\n' "$1" "$2" >>~/.env; }
field() { python3 -c "import json, sys; print(json.load(sys.stdin)$1)"; }

skill() {
    mkdir -p "$1"
    printf -- '---\nname: %s\ndescription: How to %s.\n---\nTake care.\n' "${1##*/}" "${1##*/}" \
        >"$1/SKILL.md"
}

repository() {
    git init --quiet --initial-branch main repository
    skill repository/audit
    git -C repository add .
    git -C repository -c user.name=docs -c user.email=docs@example.invalid \
        commit --quiet --message Add
}

# A stand-in for a harness, which would need a model. The rest of its recipe is run.
harness() { printf '#!/bin/sh\n' >"../bin/$1" && chmod +x "../bin/$1"; }

# Runs a server in the background, until the page's folder is gone.
beside() {
    "$@" &
    while [[ -d $HOME ]]; do sleep 0.2; done
    kill $!
}

# A real issuer. In place of a browser, it confirms the first login as Ada, and the next as Ben.
issuer() {
    local server=http://127.0.0.1:7420 issuer binary
    beside node "$(dirname "${BASH_SOURCE[0]}")/../console/provider.mjs" --public-url "$server" \
        --secret-file client-secret --confirm-as ada@example.com >../issuer.log 2>&1 &
    until issuer=$(grep -so 'issuer is http.*' ../issuer.log); do
        if grep -s Error ../issuer.log; then return 1; fi
        sleep 0.1
    done
    issuer=${issuer##* } binary=$(readlink ../bin/skillhold)
    keep SERVER "$server" && keep ISSUER "$issuer"
    rm ../bin/skillhold
    cat >../bin/skillhold <<END
#!/bin/sh
if [ "\$1" = login ] && [ -e ~/.config/skillhold/contexts.json ]; then
    curl --silent --fail --data email=ben@example.com $issuer/confirm-as || exit
fi
exec '$binary' "\$@"
END
    chmod +x ../bin/skillhold
}

# An empty database beside the embedded one.
database() {
    local socket url
    socket=$(sed -n 5p "$SKILLHOLD_DATA_DIR/postgres/postmaster.pid")
    url="postgresql://skillhold@localhost/postgres?host=$socket"
    psql --quiet --command "CREATE DATABASE $1" "$url"
    echo "${url/\/postgres\?//$1?}"
}

for name in skills/code-review skills/legacy-deploy path/to/skills/deploy release-notes; do
    skill "$name"
done

case $1 in
    README | exec)
        harness claude
        ;;
    activity | deepseek-harness)
        session=$(skillhold delegate starter --json | field '["delegations"][0]["sessionId"]')
        echo "{\"type\": \"session\", \"version\": 0, \"id\": \"$session\"}" >session.jsonl.zstd
        ;;
    company)
        repository
        issuer
        harness claude
        skill payments-skills/refunds
        keep UPSTREAM "file://$PWD/repository"
        report=$(skillhold push "file://$PWD/repository" --pack upstream --dry-run --json)
        keep VERSION "$(field '["version"]' <<<"$report")"
        ;;
    delegations)
        keep SKILLHOLD_TOKEN "$(cat "$SKILLHOLD_DATA_DIR/admin-token")"
        skill D-007/deploy.skill
        ;;
    deployment)
        mkdir docker
        ;;
    changes | grants | importing)
        skillhold push skills --pack team --version 1
        skillhold grant code-review --bundle backend
        ;;
    events)
        skillhold push skills --pack team --version 1
        read -r receiver < <(python3 "$(dirname "${BASH_SOURCE[0]}")/receiver.py")
        keep RECEIVER "$receiver/skillhold"
        keep SLACK_URL "$receiver/slack"
        ;;
    experiments)
        ln -s "$(dirname "${BASH_SOURCE[0]}")/../../integrations" integrations
        skillhold push skills --pack team --version 1
        skillhold grant pack:team --agent coder
        echo "Take more care." >>skills/code-review/SKILL.md
        ;;
    claude-code | codex | harnesses | opencode | telemetry)
        worker=$(skillhold delegate starter --json)
        keep DELEGATION "$(field '["delegations"][0]["id"]' <<<"$worker")"
        # The harnesses' own pages also run `exec`, which a worker's token may not.
        [[ $1 != harnesses ]] ||
            keep SKILLHOLD_TOKEN "$(field '["delegations"][0]["token"]' <<<"$worker")"
        keep WORKER_URL "$(field '["delegations"][0]["url"]' <<<"$worker")"
        harness claude && harness codex && harness opencode
        rm -r skills
        ;;
    operations)
        # A second server stands for the external PostgreSQL.
        SKILLHOLD_DATA_DIR=$PWD/../external
        beside skillhold serve --listen 127.0.0.1:0 >../external.log 2>&1 &
        until grep -q listening ../external.log; do sleep 0.1; done
        keep NEW "$(database moved)"
        keep COPY "$(database copied)"
        ;;
    reviews)
        repository
        report=$(skillhold push "file://$PWD/repository" --pack team --dry-run --json)
        keep VERSION "$(field '["version"]' <<<"$report")"
        echo '{"version": "2.1.0", "runs": [{"results": []}]}' >scan.sarif
        ;;
    sign-in)
        echo secret >client-secret
        ;;
    watching)
        repository
        git config --global "url.$PWD/repository.insteadOf" https://example.com/acme/skills.git
        ;;
    workspaces)
        skillhold push skills --pack team --version 1
        keep REVISION "$(skillhold skill show code-review --json | field '["revision"]')"
        ;;
esac
