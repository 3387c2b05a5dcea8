// Charts as SVG. A figure holds charts, each in a box of its own; marks are given in the units of
// their chart's axes. All strings are escaped.
#ifndef PGOCO_TOOLS_PLOTS_CHART_H
#define PGOCO_TOOLS_PLOTS_CHART_H

#include "support/text.h"

typedef struct Figure {
  Job *job;
  Text svg;
} Figure;

// In pixels from the top left corner.
typedef struct Box {
  double x, y, width, height;
} Box;

typedef struct Point {
  double x, y;
} Point;

typedef LIST(Point) PointList;

// `low` is the value at the left or the bottom, and may be the larger.
typedef struct Axis {
  const char *label; // may be null
  double low, high;
  bool is_logarithmic;
  bool is_whole; // no ticks between whole numbers
  bool is_bare;  // no ticks at all

  // If not null, the axis runs between 0 and a count, and name i stands at i + 0.5.
  const char *const *names;
} Axis;

typedef struct Chart {
  Figure *figure;
  Box box; // the plotting area; the title, ticks and labels lie outside it
  Axis x, y;
} Chart;

// The room that a chart needs around its box.
enum { CHART_LEFT = 80, CHART_ABOVE = 32, CHART_BELOW = 52, FIGURE_TITLE_HEIGHT = 40 };

Figure figure_new(Job *job, double width, double height, const char *title);

// `anchor` is "start", "middle" or "end".
void figure_text(Figure *figure, Point at, const char *anchor, const char *text);

// `tooltip` may be null.
void figure_rectangle(Figure *figure, Box box, const char *colour, const char *tooltip);

// A column of names, with the colours of series 0, 1, 2, ...
void figure_legend(Figure *figure, Point at, const char *const *names, uint32_t count);

// The whole document.
const char *figure_finish(Figure *figure);

// Draws the frame, the title, the ticks and the grid.
Chart chart_new(Figure *figure, Box box, const char *title, Axis x, Axis y);

Point chart_pixel(const Chart *chart, Point point);
void chart_line(const Chart *chart, const Point *points, uint32_t count, const char *colour);
void chart_area(const Chart *chart, const Point *outline, uint32_t count, const char *colour);
void chart_dot(const Chart *chart, Point point, const char *colour);
void chart_rectangle(const Chart *chart, Point corner, Point opposite, const char *colour,
                     const char *tooltip);

// Colours that colour-blind readers can tell apart; they repeat after seven.
const char *series_colour(uint32_t series);

// From pale yellow at 0 to dark red at 1.
const char *heat_colour(Job *job, double heat);

#endif
