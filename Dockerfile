FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM node:24-bookworm-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
# Prisma's client names its CLI as an optional peer, which `npm ci` keeps and which doubles the size.
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
  && npm pkg delete devDependencies \
  && npm prune --omit=dev --legacy-peer-deps --ignore-scripts --no-audit --no-fund

# The service alone: give it DATABASE_URL and REDIS_URL.
FROM node:24-bookworm-slim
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
# The same V8 flags as in package.json's start script. Node refuses them in NODE_OPTIONS, so V8_FLAGS replaces them.
#   --no-allocation-site-pretenuring  After a burst of load, V8 would put every command's objects in the old heap.
#   --no-parallel-scavenge            A node has one core, where threads that share a collection only wait.
#   --no-minor-gc-task                Young collections wait until the space is full, so fewer objects survive them.
#   --heap-growing-percent=120        V8 would stall a busy node with a full collection at every 30% of growth.
ENTRYPOINT ["sh", "-c", "exec node ${V8_FLAGS- --no-allocation-site-pretenuring --no-parallel-scavenge --no-minor-gc-task --heap-growing-percent=120} dist/cli/main.js \"$@\"", "rottesmell"]
