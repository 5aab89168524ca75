/**
 * The oldest browsers that the pages and the elements work in. The styles use `light-dark()`, which sets Chrome's and
 * Safari's floor, and relative colours, which set Firefox's. Neither can be compiled away.
 */
export const BROWSERS = ["chrome123", "firefox128", "safari17.5"];
