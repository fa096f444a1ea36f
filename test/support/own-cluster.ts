/** Throws if a test is about to do something that would disturb the other files on the shared control plane. */
export function requireOwnCluster(sandbox: { isShared?: boolean }, action: string) {
  if (sandbox.isShared) throw new Error(`${action} would disturb other test files. Use useCluster() in this one.`);
}
