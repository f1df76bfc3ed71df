# From the repository's root, after `npm run pack`:
#   docker build --file deploy/router.Dockerfile --tag IMAGE dist-packages
FROM node:22-bookworm
RUN apt-get update && apt-get install --yes --no-install-recommends git-lfs tini && rm -rf /var/lib/apt/lists/*
COPY superagent-superagent-*.tgz superagent-buzz-backend-kubernetes-*.tgz /tmp/
RUN npm install --global /tmp/*.tgz @earendil-works/pi-coding-agent@1.11.0 \
  && buzz-backend-kubernetes install --into /opt/providers \
  && useradd --uid 10001 --create-home router
USER 10001
ENV PATH=/opt/providers:$PATH
ENTRYPOINT ["tini", "--", "superagent", "run"]
