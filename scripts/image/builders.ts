import { execFileSync } from 'node:child_process';
import { packageFile } from '../../src/infra/package-files';

/** What the Dockerfile says about how the image runs. */
export interface ImageConfig {
  Entrypoint: string[];
  Healthcheck: { Test: string[] };
}

/** One container of a built image, on the host's network. */
export interface Container {
  config: ImageConfig;
  /** The command line that runs a program in it, with these settings. */
  commandLine(settings: Record<string, string>, program: string[]): string[];
  remove(): void;
}

const STEP_TIMEOUT_MS = 1_800_000;

export function output([program = '', ...args]: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', timeout: STEP_TIMEOUT_MS }).trim();
}

function build([program = '', ...args]: string[], tag: string, base?: string): void {
  const from = base ? ['--build-arg', `BASE=${base}`] : [];
  execFileSync(program, [...args, ...from, '--tag', tag, packageFile('.')], {
    stdio: 'inherit',
    timeout: STEP_TIMEOUT_MS,
  });
}

function envFlags(settings: Record<string, string>): string[] {
  return Object.entries(settings).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
}

/** Each builds the Dockerfile under that tag. */
export const BUILDERS = {
  docker(tag: string, base?: string): Container {
    build(['docker', 'build'], tag, base);
    const [{ Config }] = JSON.parse(output(['docker', 'image', 'inspect', tag])) as [{ Config: ImageConfig }];
    return {
      config: Config,
      commandLine: (settings, [program = '', ...args]) => [
        ...['docker', 'run', '--rm', '--network', 'host', ...envFlags(settings)],
        ...['--entrypoint', program, tag, ...args],
      ],
      remove: () => void output(['docker', 'image', 'rm', '--force', tag]),
    };
  },

  buildah(tag: string, base?: string): Container {
    // Only Docker's format can hold a health check.
    build(['buildah', 'build', '--format', 'docker'], tag, base);
    const image = JSON.parse(output(['buildah', 'inspect', '--type', 'image', tag])) as {
      Docker: { config: ImageConfig };
    };
    const container = output(['buildah', 'from', '--pull-never', tag]);
    return {
      config: image.Docker.config,
      commandLine: (settings, program) => [
        ...['buildah', 'run', '--network', 'host', ...envFlags(settings)],
        ...[container, '--', ...program],
      ],
      remove() {
        output(['buildah', 'rm', container]);
        output(['buildah', 'rmi', tag]);
      },
    };
  },
};
