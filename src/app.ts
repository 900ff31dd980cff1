import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module';
import { applyConventions, type Config, Logger, newHttpAdapter } from './platform';
import { SocketAdapter } from './realtime';

export interface Server {
  app: NestFastifyApplication;
  url: string;
  close(): Promise<void>;
}

/** The app, wired but connected to nothing yet. */
export async function createApp(config: Config): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.with(config), newHttpAdapter(), {
    logger: new Logger(config).forNest(),
    abortOnError: false,
    bodyParser: false,
  });
  applyConventions(app);
  app.useWebSocketAdapter(new SocketAdapter(app));
  return app;
}

/** Serves from stores that are running and migrated. */
export async function startServer(config: Config): Promise<Server> {
  const app = await createApp(config);
  try {
    await app.listen(config.port, config.host);
  } catch (error) {
    await app.close().catch(() => undefined);
    throw error;
  }
  return { app, url: await app.getUrl(), close: () => app.close() };
}
