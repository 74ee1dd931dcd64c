import { wordGroups } from './lexicon';

/** Tools and choices that replace one another: a project that takes up one drops the other. */
export const rivalriesOf = wordGroups(`
  npm pnpm yarn bun, npx pnpx bunx, pip poetry uv pipenv conda pdm hatch, maven gradle sbt mvn, cmake meson bazel
  jest vitest mocha jasmine ava, pytest unittest nose, junit testng, rspec minitest
  playwright cypress selenium puppeteer, webpack vite rollup esbuild parcel rspack turbopack, eslint biome tslint oxlint
  prettier biome dprint, flake8 ruff pylint, black ruff yapf autopep8, mypy pyright, lerna nx turborepo, husky lefthook
  react vue angular svelte solid preact ember, next.js nuxt remix sveltekit astro gatsby
  redux zustand mobx jotai recoil, express fastify koa hapi hono nestjs, django flask fastapi
  prisma drizzle typeorm sequelize knex kysely, zod yup joi valibot, axios fetch ky, moment dayjs luxon datefns
  winston pino bunyan, tailwind bootstrap bulma, github-actions gitlab-ci jenkins circleci travis buildkite teamcity
  github gitlab bitbucket gitea, git mercurial svn, terraform pulumi cloudformation opentofu, docker podman
  kubernetes nomad ecs swarm, nginx apache caddy traefik haproxy, jira linear asana trello youtrack, confluence notion
  auth0 okta keycloak cognito clerk, sentry rollbar bugsnag, tabs spaces, lf crlf, esm commonjs cjs
  camelcase pascalcase kebabcase snakecase, master main trunk, mit apache-2.0 gpl bsd agpl lgpl mpl
  trace debug info warn warning error fatal, monorepo polyrepo
  hourly daily nightly weekly biweekly fortnightly monthly quarterly yearly, single double, twice thrice
`);

/** Things of one kind, of which there may be several at once. */
export const kindsOf = wordGroups(`
  postgres mysql mariadb sqlite oracle mssql mongodb dynamodb cassandra cockroachdb couchdb firestore
  redis memcached valkey, kafka rabbitmq sqs nats pulsar activemq redis
  elasticsearch opensearch solr meilisearch algolia
  aws gcp azure cloudflare heroku vercel netlify digitalocean hetzner fly.io, s3 r2 gcs minio
  datadog grafana prometheus splunk honeycomb, stripe paypal adyen braintree paddle, sendgrid mailgun postmark ses
  javascript typescript python go rust java kotlin scala swift ruby php c c++ c# elixir haskell dart lua bash node
  bash zsh fish powershell sh, node deno bun, linux macos windows ubuntu debian alpine fedora arch centos
  vscode vim neovim emacs intellij webstorm pycharm sublime zed cursor helix, chrome firefox safari edge brave
  json yaml toml xml csv ini protobuf avro parquet msgpack, markdown html pdf rst asciidoc, png jpeg webp svg avif gif
  rest graphql grpc soap trpc, http https, tcp udp, gzip brotli zstd, bcrypt argon2 scrypt pbkdf2
  md5 sha1 sha256 sha512, css sass scss, slack teams discord email zoom phone, squash rebase, utc gmt cet est pst
  monday tuesday wednesday thursday friday saturday sunday, morning afternoon evening night noon midnight
  january february march april may june july august september october november december, spring summer autumn winter
  red orange yellow green blue purple pink brown black white gray, tea coffee, metric imperial, celsius fahrenheit
  english german french spanish italian portuguese dutch russian chinese japanese korean arabic hindi polish swedish
  low medium high critical, junior senior staff principal, vegan vegetarian pescatarian
`);

export function alternativesTo(key: string): string[] {
  return [...rivalriesOf(key), ...kindsOf(key)].flat();
}
