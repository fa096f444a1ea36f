import { afterAll, vi } from 'vitest';

// A worker runs several files, so each file must leave it as it found it.
afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  vi.useRealTimers();
});
