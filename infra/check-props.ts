import { Token } from 'aws-cdk-lib';
import { credentialFor, isLocalEks } from '../shared/aws-config.js';
import { type Cluster, type Config, configError, parseConfig, type Settings } from '../shared/config.js';
import { SECOND_MS } from '../shared/domain/time.js';
import type { QuotaSurgeProps } from './props.js';

const MIN_SWEEP_INTERVAL_MS = 10 * SECOND_MS;
/** Each takes five or six of the 500 resources that a stack can have. */
const MAX_LOCAL_EKS_CLUSTERS = 60;
const MAX_CLUSTERS = 100;

/** `settings` are the props that are plain data. The functions get them as a file. */
export function checkProps(props: QuotaSurgeProps, source: string): { settings: Settings; config: Config } {
  const { alarmTopic, eventBus, vpc, vpcSubnets, securityGroups, ...settings } = props;
  if (Token.isUnresolved(JSON.stringify(settings))) {
    throw configError(source, [
      'a value is known only at deploy time: write names and ARNs out as text, and order the two with node.addDependency',
    ]);
  }
  const config = parseConfig(settings, source);
  const problems = [
    ...findStackProblems(config),
    ...Object.entries({ stackName: 'its stack', alarmTopicArn: 'alarmTopic', eventBusArn: 'eventBus' }).map(
      ([key, instead]) => key in settings && `${key}: this is a key of the configuration file; use ${instead}`,
    ),
    !vpc && (vpcSubnets || securityGroups) && 'vpc: give it, or remove vpcSubnets and securityGroups',
    vpc && !securityGroups?.length && 'securityGroups: give one that the API servers let in on port 443',
  ].filter((problem) => typeof problem === 'string');
  if (problems.length > 0) throw configError(source, problems);
  return { settings, config };
}

/** Settings that the CLI accepts but a stack cannot use. */
export function findStackProblems({ clusters, sweepIntervalMs }: Config): string[] {
  return [
    clusters.length === 0 && 'clusters: name at least one, as in [{ name: "prod" }]',
    clusters.length > MAX_CLUSTERS && `clusters: a stack serves at most ${MAX_CLUSTERS}; deploy another for the rest`,
    clusters.filter(isLocalEks).length > MAX_LOCAL_EKS_CLUSTERS &&
      `clusters: a stack has room for the access entries of ${MAX_LOCAL_EKS_CLUSTERS} EKS clusters; deploy another for the rest, or reach them with roleArn`,
    sweepIntervalMs < MIN_SWEEP_INTERVAL_MS && 'sweepInterval: on AWS use 10s or more',
    ...clusters.flatMap((cluster, index) =>
      findClusterProblems(cluster).map((text) => text && `clusters[${index}].${text}`),
    ),
  ].filter((problem) => typeof problem === 'string');
}

function findClusterProblems({ name, eksName = name, roleArn, kubeconfigSecret, markNodes }: Cluster) {
  const isPlain = (text: string) => /^[A-Za-z0-9][\w-]{0,99}$/.test(text);
  const credential = roleArn ?? kubeconfigSecret;
  const lacksMark = !!markNodes && !!credential && !credentialFor(credential, 'mark');
  return [
    !isPlain(name) && 'name: use up to 100 letters, digits, - and _; the name of a kubeconfig context goes in context',
    eksName !== name && !isPlain(eksName) && "eksName: give the cluster's name, not its ARN",
    lacksMark && `${roleArn ? 'roleArn' : 'kubeconfigSecret'}.mark: markNodes needs it`,
  ];
}
