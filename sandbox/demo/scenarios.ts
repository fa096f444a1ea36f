import { deploymentScenario } from './deployment-scenario.js';
import { machinesScenario } from './machines-scenario.js';
import type { Scenario } from './stage.js';

export const SCENARIOS: Record<string, Scenario> = { deployment: deploymentScenario, machines: machinesScenario };
