// Line drawings on a square of 24.

const TABLE = "M2 8h20M5 8v12M19 8v12M5 12h14";
const PATHS = {
  broom: "M20 3l-8 9M9 10l5 5-4 7-8-7zM6 18l3-3",
  cabinet: "M4 3h16v16H4zM12 3v16M9 10v2M15 10v2M6 19v2M18 19v2",
  chair: "M7 2v20M7 14h11v8M7 10h3",
  computer: "M5 5h14v10H5zM2 19h20",
  counter: "M2 9h20M4 9v11h16V9M12 9v11M15 9V4h3",
  desk: "M2 7h20M4 7v13M20 7v13h-7V7M13 13h7",
  "frying pan": "M2 11h13l-2 6H4zM15 12l7-3",
  "garbage can": "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M10 10v7M14 10v7",
  lamp: "M9 3h6l4 9H5zM12 12v9M7 21h10",
  refrigerator: "M6 2h12v20H6zM6 10h12M9 5v2M9 13v3",
  shelves: "M4 2v20M20 2v20M4 9h16M4 18h16M8 4v5M11 4v5M16 13v5",
  staircase: "M2 21h5v-6h5V9h5V3h5",
  table: TABLE,
  tv: "M3 8h18v13H3zM8 3l4 5 4-5",
  umbrella: "M3 12a9 9 0 0 1 18 0zM12 12v7a2 2 0 0 1-4 0",
  "<guardian>": "M4 21V3l4 4h8l4-4v18l-4-3-4 3-4-3zM8 11l2 2M16 11l-2 2",
};

const SVG = "http://www.w3.org/2000/svg";

export function svgPath(steps) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", steps);
  return path;
}

export function icon(name) {
  if (!Object.hasOwn(PATHS, name)) return null;
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.append(svgPath(PATHS[name]));
  return svg;
}
