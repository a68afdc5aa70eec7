FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp \
  && npm install --global --allow-scripts=better-sqlite3 --prefix /opt/pr-review-agent /tmp/pr-review-agent-*.tgz

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner node /data
COPY --from=build /opt/pr-review-agent /opt/pr-review-agent
ENV PATH=/opt/pr-review-agent/bin:$PATH XDG_CONFIG_HOME=/etc XDG_CACHE_HOME=/data/cache XDG_STATE_HOME=/data/state
USER node
VOLUME /data
ENTRYPOINT ["tini", "--", "pr-review-agent"]
CMD ["daemon", "start"]
