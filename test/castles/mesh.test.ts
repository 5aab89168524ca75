import fc from "fast-check";
import { expect, test } from "vitest";
import { MESH_LIMITS, MeshError, readMesh } from "../../src/formats/mesh.ts";

const read = (text: string) => readMesh(new TextEncoder().encode(text));

const PYRAMID = `Vertex 1  10 0 0
Vertex 2  14 0 0
Vertex 3  14 0 2
Vertex 4  10 0 2
Vertex 5  12 1 1
Face 1  1 2 3 4
Face 2  2 1 5
Face 3  3 2 5
Face 4  4 3 5
Face 5  1 4 5
`;

test("a mesh is centred and scaled, and its quads are cut in two", () => {
  const { positions, triangles, faces } = read(PYRAMID);
  expect(faces).toBe(5);
  expect([...triangles]).toEqual([0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4]);
  expect(positions).toHaveLength(15);
  expect([...positions.subarray(0, 3), ...positions.subarray(12)]).toEqual([-0.5, -0.125, -0.25, 0, 0.125, 0]);
});

test.each([
  ["every id twice, with comments between", `# made by a tool\n${PYRAMID}#  (timing: 0.03)\n\n${PYRAMID}`],
  ["gaps in its ids", PYRAMID.replace(/Vertex 5/, "Vertex 907").replace(/ 5$/gm, " 907")],
  ["Edge and Corner lines", `${PYRAMID}Edge 1 2 {sharp}\nCorner 1 2 {uv=(0 .5)}\n`],
  ["CRLF and a byte-order mark", `\ufeff${PYRAMID.replaceAll("\n", "\r\n")}`],
  ["attributes", PYRAMID.replaceAll("\n", ' {rgb=(1 0 0) name="a #1 {odd} part"}\n')],
  ["short and scientific numbers", PYRAMID.replace("12 1 1", ".12e+002 1. +10E-001")],
  ["faces before their vertices", PYRAMID.replace(/^(.*?)(Face.*)$/s, "$2$1")],
])("a file with %s reads the same", (_, text) => {
  expect(read(text)).toEqual(read(PYRAMID));
});

test("a vertex that no face uses does not shrink the shape", () => {
  expect(read(`${PYRAMID}Vertex 6 900 900 900`).positions.subarray(0, 15)).toEqual(read(PYRAMID).positions);
});

test.each([
  ["Vertex 6 1 2", 'Expected "Vertex id x y z"'],
  ["Vertex 6 1 2 NaN", 'but got "NaN"'],
  ["Vertex 6 1 2 0x10", 'but got "0x10"'],
  ["Vertex 6 1 2 1e999", "within ±1e30"],
  ["Vertex six 1 2 3", "Expected an id"],
  ["Vertex 2 0 0 0", "Vertex 2 is already defined otherwise, on line 2."],
  ["Vertex 6 1 2 3 {rgb=(1", "no closing"],
  ["Face 6 1 2", "at least three vertices"],
  ["Face 6 1 2 9", "Face 6 uses vertex 9, which is not defined."],
  ["Edge 1", "two ids"],
  ["v 1 2 3\u001b[2J", 'or a # comment, but got "v 1 2 3\\u001b[2J"'],
])("%j is refused with its line number", (line, message) => {
  expect(() => read(PYRAMID + line)).toThrow(/^Line 11: /);
  expect(() => read(PYRAMID + line)).toThrow(message);
});

test("a mesh with nothing to show is refused", () => {
  expect(() => read("")).toThrow('no "Face" lines');
  expect(() => read("Vertex 1 2 2 2\nFace 1 1 1 1")).toThrow("no size");
});

test("each limit holds", () => {
  expect(() => readMesh(new Uint8Array(MESH_LIMITS.bytes + 1))).toThrow("larger than 16,777,216 bytes");
  expect(() => read("\n".repeat(MESH_LIMITS.lines))).toThrow("more than 1,000,000 lines");
  expect(() => read(`${PYRAMID}Face 6${" 1".repeat(MESH_LIMITS.triangles)}`)).toThrow("Line 11: The mesh has more");
});

test("any damage gives a sound mesh or a MeshError", () => {
  const scraps = fc.constantFrom("", "\n", " ", "{", "#", "-", "9", "e", "1e30", "1e-320", "Face 7 1 2 5\n", "\0");
  const edits = fc.array(fc.tuple(fc.nat(PYRAMID.length), fc.nat(3), fc.oneof(scraps, fc.string())), { maxLength: 4 });
  const damaged = edits.map((list) =>
    new TextEncoder().encode(
      list.reduce((text, [at, cut, scrap]) => text.slice(0, at) + scrap + text.slice(at + cut), PYRAMID),
    ),
  );
  const seen = { read: 0, refused: 0 };
  fc.assert(
    fc.property(fc.oneof(damaged, fc.uint8Array()), (bytes) => {
      try {
        const { positions, triangles } = readMesh(bytes);
        seen.read++;
        return positions.every((value) => Math.abs(value) <= 0.5) && triangles.every((at) => at * 3 < positions.length);
      } catch (error) {
        seen.refused++;
        return error instanceof MeshError;
      }
    }),
    { numRuns: 5000 },
  );
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(200);
});
