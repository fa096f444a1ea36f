import { Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { HttpApi, HttpMethod, LogGroupLogDestination } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import type { Functions } from './functions.js';

/** An API server sends at most ten batches a second unless it is told otherwise. */
const REQUESTS_PER_SECOND_PER_CLUSTER = 10;

/** An HTTPS endpoint for the audit webhooks of API servers, with a token for each. */
export class AuditWebhook extends Construct {
  /** Append a cluster's name to get its URL and the name of its secret. */
  readonly urlPrefix: string;
  readonly secretPrefix: string;

  constructor(scope: Construct, id: string, functions: Functions, clusters: readonly string[]) {
    super(scope, id);
    const { lambda, role, set } = functions.add('webhook', {
      description: "reduces an API server's audit events to signals",
      sendsTo: ['signals'],
    });
    this.secretPrefix = `quota-surge/${functions.service}/audit-token/`;
    set('TOKEN_SECRET_PREFIX', this.secretPrefix);
    for (const cluster of clusters) {
      const resources = [this.addToken(cluster).secretArn];
      role.addToPolicy(new PolicyStatement({ actions: ['secretsmanager:GetSecretValue'], resources }));
    }

    const api = new HttpApi(this, 'Api', { apiName: functions.service, createDefaultStage: false });
    const rateLimit = REQUESTS_PER_SECOND_PER_CLUSTER * clusters.length;
    api.addStage('Stage', {
      autoDeploy: true,
      throttle: { rateLimit, burstLimit: 2 * rateLimit },
      accessLogSettings: {
        destination: new LogGroupLogDestination(functions.logGroup),
        format: AccessLogFormat.custom('$context.requestId $context.identity.sourceIp $context.path $context.status'),
      },
    });
    const integration = new HttpLambdaIntegration('Webhook', lambda);
    api.addRoutes({ path: '/audit/{cluster}', methods: [HttpMethod.POST], integration });
    Validations.of(api).acknowledge({
      id: 'AwsSolutions-APIG4',
      reason: "An API server cannot sign for IAM. The function checks the cluster's bearer token before all else.",
    });
    this.urlPrefix = `${api.apiEndpoint}/audit/`;
  }

  private addToken(cluster: string): Secret {
    const secret = new Secret(this, `token-${cluster}`, {
      secretName: this.secretPrefix + cluster,
      generateSecretString: { passwordLength: 48, excludePunctuation: true },
    });
    Validations.of(secret).acknowledge({
      id: 'AwsSolutions-SMG4',
      reason: 'The API server reads the token from a file at start, so only its operator can rotate it.',
    });
    return secret;
  }
}
