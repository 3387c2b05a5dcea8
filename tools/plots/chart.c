#include "plots/chart.h"

#include <math.h>
#include <string.h>

enum { PIXELS_PER_TICK = 48, MOST_TICKS = 400, LEGEND_ROW = 18, LONGEST_TEXT = 110 };

typedef struct Tick {
  double value;
  const char *label;
} Tick;

typedef LIST(Tick) TickList;

#define ADD(figure, ...) text_add((figure)->job, &(figure)->svg, __VA_ARGS__)

// Mangled names can run to thousands of characters.
static const char *escaped(Job *job, const char *string) {
  if (strlen(string) > LONGEST_TEXT)
    string = formatted(job, "%.*s...", LONGEST_TEXT, string);
  return markup_escaped(job, string);
}

static void add_text(Figure *figure, Point at, const char *anchor, const char *attributes,
                     const char *text) {
  ADD(figure, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\"%s>%s</text>\n", at.x, at.y, anchor,
      attributes, escaped(figure->job, text));
}

Figure figure_new(Job *job, double width, double height, const char *title) {
  Figure figure = {job};
  ADD(&figure,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
      "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n",
      width, height, width, height);
  figure_rectangle(&figure, (Box){0, 0, width, height}, "white", NULL);
  add_text(&figure, (Point){width / 2, 26}, "middle", " font-size=\"15\" font-weight=\"bold\"",
           title);
  return figure;
}

void figure_text(Figure *figure, Point at, const char *anchor, const char *text) {
  add_text(figure, at, anchor, "", text);
}

void figure_rectangle(Figure *figure, Box box, const char *colour, const char *tooltip) {
  ADD(figure, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"", box.x,
      box.y, box.width, box.height, colour);
  if (tooltip)
    ADD(figure, "><title>%s</title></rect>\n", escaped(figure->job, tooltip));
  else
    ADD(figure, "/>\n");
}

void figure_legend(Figure *figure, Point at, const char *const *names, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    double y = at.y + i * LEGEND_ROW;
    figure_rectangle(figure, (Box){at.x, y, 12, 12}, series_colour(i), NULL);
    figure_text(figure, (Point){at.x + 18, y + 10}, "start", names[i]);
  }
}

const char *figure_finish(Figure *figure) {
  ADD(figure, "</svg>\n");
  return figure->svg.items;
}

// ---- Axes ----

static Axis with_extent(Axis axis) {
  if (axis.low == axis.high)
    axis.high = axis.is_logarithmic ? 10 * axis.low : axis.low + MAX(1, fabs(axis.low) / 100);
  return axis;
}

static double fraction_along(Axis axis, double value) {
  if (axis.is_logarithmic)
    return log(value / axis.low) / log(axis.high / axis.low);
  return (value - axis.low) / (axis.high - axis.low);
}

static const char *short_number(Job *job, double value) {
  static const char *const SUFFIXES[] = {"", "k", "M", "G", "T"};
  uint32_t thousands = fabs(value) < 1e3 ? 0 : (uint32_t)(log10(fabs(value)) / 3 + 1e-9);
  if (thousands >= COUNT_OF(SUFFIXES))
    return formatted(job, "%.6g", value);
  return formatted(job, "%.6g%s", value / pow(1e3, thousands), SUFFIXES[thousands]);
}

// 1, 2 or 5 times a power of ten.
static double round_step(double least) {
  double power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static TickList ticks_of(Job *job, Axis axis, double pixels) {
  TickList ticks = {0};
  double low = MIN(axis.low, axis.high);
  double high = MAX(axis.low, axis.high);
  if (axis.is_bare)
    return ticks;
  if (axis.names) {
    for (uint32_t i = 0; i < high; i++)
      PUSH(job, ticks, {i + 0.5, axis.names[i]});
    return ticks;
  }
  if (axis.is_logarithmic) {
    low = log10(low);
    high = log10(high);
  }
  double step = round_step((high - low) / MAX(3, pixels / PIXELS_PER_TICK));
  if (axis.is_logarithmic || axis.is_whole)
    step = MAX(step, 1);
  for (uint32_t i = 0; i < MOST_TICKS; i++) {
    double at = (ceil(low / step - 1e-9) + i) * step;
    if (!(at <= high + step * 1e-9))
      break;
    double value = axis.is_logarithmic ? pow(10, at) : at;
    PUSH(job, ticks, {value, short_number(job, value)});
  }
  return ticks;
}

static void add_grid_line(Figure *figure, Point from, Point to) {
  ADD(figure, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"#e4e4e4\"/>\n", from.x, from.y, to.x,
      to.y);
}

static void draw_x_axis(const Chart *chart) {
  Figure *figure = chart->figure;
  Box box = chart->box;
  double bottom = box.y + box.height;
  TickList ticks = ticks_of(figure->job, chart->x, box.width);
  FOR_EACH (tick, ticks) {
    double x = chart_pixel(chart, (Point){tick->value, chart->y.low}).x;
    if (!chart->x.names)
      add_grid_line(figure, (Point){x, box.y}, (Point){x, bottom});
    figure_text(figure, (Point){x, bottom + 16}, "middle", tick->label);
  }
  if (chart->x.label)
    figure_text(figure, (Point){box.x + box.width / 2, bottom + 36}, "middle", chart->x.label);
}

static void draw_y_axis(const Chart *chart) {
  Figure *figure = chart->figure;
  Box box = chart->box;
  TickList ticks = ticks_of(figure->job, chart->y, box.height);
  FOR_EACH (tick, ticks) {
    double y = chart_pixel(chart, (Point){chart->x.low, tick->value}).y;
    if (!chart->y.names)
      add_grid_line(figure, (Point){box.x, y}, (Point){box.x + box.width, y});
    figure_text(figure, (Point){box.x - 6, y + 4}, "end", tick->label);
  }
  if (chart->y.label)
    add_text(figure, (Point){-(box.y + box.height / 2), box.x - CHART_LEFT + 20}, "middle",
             " transform=\"rotate(-90)\"", chart->y.label);
}

Chart chart_new(Figure *figure, Box box, const char *title, Axis x, Axis y) {
  Chart chart = {figure, box, with_extent(x), with_extent(y)};
  draw_x_axis(&chart);
  draw_y_axis(&chart);
  ADD(figure, "<path d=\"M%.1f %.1fh%.1fv%.1fh%.1fz\" fill=\"none\" stroke=\"#888\"/>\n", box.x,
      box.y, box.width, box.height, -box.width);
  if (title)
    add_text(figure, (Point){box.x + box.width / 2, box.y - 10}, "middle", " font-weight=\"bold\"",
             title);
  return chart;
}

// ---- Marks ----

Point chart_pixel(const Chart *chart, Point point) {
  Box box = chart->box;
  return (Point){box.x + box.width * fraction_along(chart->x, point.x),
                 box.y + box.height * (1 - fraction_along(chart->y, point.y))};
}

static void open_path(const Chart *chart, const Point *points, uint32_t count) {
  ADD(chart->figure, "<path d=\"");
  for (uint32_t i = 0; i < count; i++) {
    Point pixel = chart_pixel(chart, points[i]);
    ADD(chart->figure, "%c%.1f %.1f", i ? 'L' : 'M', pixel.x, pixel.y);
  }
}

void chart_line(const Chart *chart, const Point *points, uint32_t count, const char *colour) {
  open_path(chart, points, count);
  ADD(chart->figure, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", colour);
}

void chart_area(const Chart *chart, const Point *outline, uint32_t count, const char *colour) {
  open_path(chart, outline, count);
  ADD(chart->figure, "z\" fill=\"%s\" fill-opacity=\"0.2\"/>\n", colour);
}

void chart_dot(const Chart *chart, Point point, const char *colour) {
  Point pixel = chart_pixel(chart, point);
  ADD(chart->figure, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\" fill-opacity=\"0.7\"/>\n",
      pixel.x, pixel.y, colour);
}

void chart_rectangle(const Chart *chart, Point corner, Point opposite, const char *colour,
                     const char *tooltip) {
  Point a = chart_pixel(chart, corner);
  Point b = chart_pixel(chart, opposite);
  Box box = {MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
  figure_rectangle(chart->figure, box, colour, tooltip);
}

// Okabe and Ito's palette.
const char *series_colour(uint32_t series) {
  static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#e69f00",
                                        "#cc79a7", "#56b4e9", "#555555"};
  return COLOURS[series % COUNT_OF(COLOURS)];
}

const char *heat_colour(Job *job, double heat) {
  static const double STOPS[][3] = {{254, 227, 145}, {244, 109, 47}, {110, 0, 38}};
  double at = 2 * (heat > 0 ? MIN(heat, 1) : 0);
  uint32_t stop = at < 1 ? 0 : 1;
  Text colour = {0};
  text_add(job, &colour, "#");
  for (int channel = 0; channel < 3; channel++) {
    double from = STOPS[stop][channel];
    text_add(job, &colour, "%02lx", lround(from + (at - stop) * (STOPS[stop + 1][channel] - from)));
  }
  return colour.items;
}
