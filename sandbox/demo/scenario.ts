import type { Style } from '../../cli/terminal.js';
import type { DemoCluster } from './stage.js';

/** A pod or a machine, as the demo draws it. */
export type Replica = { isNew: boolean; phase: 'starting' | 'ready' | 'stopping'; label: string; style?: Style };
export type Frame = { used: number; limit: number; replicas: Replica[] };

/** Three replicas in a quota that has no room for a fourth. */
export interface Scenario {
  clusters: DemoCluster[];
  quota: { key: string; baseline: number; peak: number };
  text: Record<'title' | 'setting' | 'action' | 'stuck' | 'productStarts' | 'success', string> & { notes?: string[] };
  observe(): Promise<Frame>;
  roll(): Promise<unknown>;
  findDenial(): Promise<{ message: string } | undefined>;
}
