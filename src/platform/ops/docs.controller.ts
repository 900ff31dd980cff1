import { readFile } from 'node:fs/promises';
import { Controller, Get, Header, Redirect } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiTags } from '@nestjs/swagger';
import { packageFile } from '../../common';
import { Access } from '../http/access';
import { Route } from '../http/route';

const PAGE = `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <title>Rottesmell API</title>
  <link rel="icon" href="data:," />
  <link rel="stylesheet" href="/docs/ui.css" />
  <div id="ui"></div>
  <script src="/docs/ui.js"></script>
  <script>
    SwaggerUIBundle({ url: '/openapi.yaml', dom_id: '#ui', validatorUrl: null, persistAuthorization: true });
  </script>
</html>
`;

@ApiTags('Specs')
@Controller()
export class DocsController {
  @Get('openapi.yaml')
  @Route({ id: 'getOpenApi', summary: 'This document', access: 'public', answer: 'application/yaml' })
  openApi(): Promise<Buffer> {
    return readFile(packageFile('openapi.yaml'));
  }

  @Get('asyncapi.yaml')
  @Route({
    id: 'getAsyncApi',
    summary: 'The WebSocket, in AsyncAPI',
    access: 'public',
    answer: 'application/yaml',
  })
  asyncApi(): Promise<Buffer> {
    return readFile(packageFile('asyncapi.yaml'));
  }

  @Get('docs')
  @Route({ id: 'getDocs', summary: 'This document, to read and try', access: 'public', answer: 'text/html' })
  page(): string {
    return PAGE;
  }

  @Get()
  @Access('public')
  @ApiExcludeEndpoint()
  @Redirect('/docs')
  home(): void {}

  @Get('docs/ui.js')
  @Access('public')
  @ApiExcludeEndpoint()
  @Header('Content-Type', 'text/javascript; charset=utf-8')
  script(): Promise<Buffer> {
    return readFile(require.resolve('swagger-ui-dist/swagger-ui-bundle.js'));
  }

  @Get('docs/ui.css')
  @Access('public')
  @ApiExcludeEndpoint()
  @Header('Content-Type', 'text/css; charset=utf-8')
  style(): Promise<Buffer> {
    return readFile(require.resolve('swagger-ui-dist/swagger-ui.css'));
  }
}
