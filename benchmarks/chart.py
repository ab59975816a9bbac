"""The hours a round as a bar chart in SVG."""

from math import ceil

WIDTH, LEFT, RIGHT, TOP, BAR, ROW = 720, 80, 50, 72, 20, 58
COLOURS = {"plain": "#9aa3b2", "tuned": "#3b4bd8"}


def chart(hours: dict[str, dict[str, float]], tables: int) -> str:
    days = ceil(max(value for styles in hours.values() for value in styles.values()) / 24)
    scale, bottom = (WIDTH - LEFT - RIGHT) / (days * 24), TOP + ROW * len(hours)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 32}" '
        f'viewBox="0 0 {WIDTH} {bottom + 32}" font-family="sans-serif" font-size="13" fill="#1f2430" role="img">',
        "<title>Hours a round in each mode, plain and tuned</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="16" y="26" font-size="16" font-weight="bold">Hours a round</text>',
        f'<text x="16" y="46">Median of {tables} simulated tables. Shorter is faster.</text>',
    ]
    for n, (style, colour) in enumerate(COLOURS.items()):
        x = WIDTH - 170 + 80 * n
        parts.append(f'<rect x="{x}" y="35" width="13" height="13" fill="{colour}"/>')
        parts.append(f'<text x="{x + 18}" y="46">{style}</text>')
    for day in range(days + 1):
        at = f"{LEFT + day * 24 * scale:.1f}"
        parts.append(f'<path d="M{at} {TOP - 8}V{bottom}" stroke="#e1e4ea"/>')
        parts.append(f'<text x="{at}" y="{bottom + 18}" text-anchor="middle">{day * 24}</text>')
    for row, (mode, styles) in enumerate(hours.items()):
        parts.append(f'<text x="{LEFT - 10}" y="{TOP + row * ROW + BAR + 5}" text-anchor="end">{mode}</text>')
        for n, (style, value) in enumerate(styles.items()):
            y, length = TOP + row * ROW + n * (BAR + 2), value * scale
            parts.append(f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{BAR}" fill="{COLOURS[style]}"/>')
            parts.append(f'<text x="{LEFT + length + 6:.1f}" y="{y + 15}">{value:.1f}</text>')
    return "\n".join([*parts, "</svg>\n"])
