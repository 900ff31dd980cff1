ARG BASE=node:24-bookworm-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM ${BASE} AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
# Prisma's client names its CLI as an optional peer, which `npm ci` keeps and which doubles the size.
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
  && npm pkg delete devDependencies \
  && npm prune --omit=dev --legacy-peer-deps --ignore-scripts --no-audit --no-fund

# The service alone: give it DATABASE_URL and REDIS_URL.
FROM ${BASE}
WORKDIR /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY prisma prisma
COPY package.json LICENSE *api.yaml ./
USER node
EXPOSE 3000
# Not /health/ready: an unhealthy container gets no traffic, and running matches need no PostgreSQL.
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health/playable`).then((r) => process.exit(r.ok ? 0 : 1))"]
# V8_FLAGS replaces the server's own flags for V8. Here Node gets it too, so it may also hold the heap's size.
ENTRYPOINT ["sh", "-c", "exec node $V8_FLAGS dist/cli/main.js \"$@\"", "rottesmell"]
