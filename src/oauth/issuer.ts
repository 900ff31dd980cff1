import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Config } from '../platform';
import { GRANT_TYPES, type OAuthMetadataDto } from './oauth.dto';
import { SCOPE_NAMES } from './scopes';

const LOOPBACK_OF: Readonly<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** This server's name and addresses in OAuth. They never come from the Host header, which a client chooses. */
@Injectable()
export class Issuer {
  private known: string | undefined;

  constructor(
    config: Config,
    private readonly host: HttpAdapterHost,
  ) {
    this.known = config.publicUrl;
  }

  get url(): string {
    return (this.known ??= this.listenedOn());
  }

  metadata(): OAuthMetadataDto {
    return {
      issuer: this.url,
      authorization_endpoint: `${this.url}/oauth/authorize`,
      token_endpoint: `${this.url}/oauth/token`,
      device_authorization_endpoint: `${this.url}/oauth/device_authorization`,
      revocation_endpoint: `${this.url}/oauth/revoke`,
      service_documentation: `${this.url}/docs`,
      scopes_supported: SCOPE_NAMES,
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: Object.values(GRANT_TYPES),
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none'],
      revocation_endpoint_auth_methods_supported: ['none'],
      authorization_response_iss_parameter_supported: true,
    };
  }

  private listenedOn(): string {
    const { address, port } = (this.host.httpAdapter.getHttpServer() as Server).address() as AddressInfo;
    const host = LOOPBACK_OF[address] ?? address;
    return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`).origin;
  }
}
