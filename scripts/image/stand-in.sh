#!/usr/bin/env bash
# Makes a base image with buildah, for a machine that can pull none: Debian, Node 24 from conda-forge, and a user
# `node`. It needs root, debootstrap and micromamba. Give its name to `npm run check:image -- buildah --base`.
set -euo pipefail
name=${1:?Name the image to make}

container=$(buildah from scratch)
trap 'buildah rm "$container" >/dev/null' EXIT
root=$(buildah mount "$container")

debootstrap --variant=minbase bookworm "$root" >/dev/null
micromamba create -q -y -p "$root/opt/node" --relocate-prefix /opt/node --always-copy -c conda-forge nodejs=24 >/dev/null
chroot "$root" useradd --uid 1000 --create-home node
# The build then trusts the same certificates as this machine, which matters behind a proxy.
install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/ca-certificates.crt"

buildah config --env PATH=/opt/node/bin:/usr/sbin:/usr/bin:/sbin:/bin \
  --env NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt "$container"
buildah commit --quiet --format docker "$container" "$name" >/dev/null
