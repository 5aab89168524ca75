/** The Stanford bunny, from the Stanford 3D Scanning Repository, as packaged for the public domain by Mikola Lysenko. */
declare module "bunny" {
  export const positions: readonly (readonly number[])[];
  export const cells: readonly (readonly number[])[];
}
