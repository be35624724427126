#include "files.h"

#include <stdlib.h>
#include <unistd.h>

FILE *open_data(const char *name) {
    const char *folder = getenv("BULKHIT_DATA");
    if (!folder || access(folder, F_OK) != 0) {
        fprintf(stderr, "%s is skipped: there is no folder of public data\n", name);
        cr_skip_test();
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    cr_assert(file, "cannot open %s", path);
    return file;
}

json_t *read_json(const char *name) {
    FILE *file = open_data(name);
    json_error_t error;
    json_t *root = json_loadf(file, 0, &error);
    fclose(file);
    cr_assert(root, "%s: %s", name, error.text);
    return root;
}

double number_at(const json_t *array, size_t k) {
    cr_assert(json_is_number(json_array_get(array, k)));
    return json_number_value(json_array_get(array, k));
}

void add_json_ring(sample *s, const json_t *ring) {
    for (size_t k = 0; k < json_array_size(ring); k++)
        add_vertex(s, number_at(json_array_get(ring, k), 0), number_at(json_array_get(ring, k), 1));
    end_ring(s);
}

static void add_text_vertex(sample *s, char **text) {
    const double x = strtod(*text, text);
    add_vertex(s, x, strtod(*text, text));
}

sample *read_obj(const char *name) {
    FILE *file = open_data(name);
    sample *vertices = new_sample(false), *s = new_sample(true);
    for (char line[256]; fgets(line, sizeof line, file);) {
        char *rest = line + 1;
        if (line[0] == 'v')
            add_text_vertex(vertices, &rest);
        if (line[0] != 'f')
            continue;
        for (int k = 0; k < 3; k++) {
            const size_t vertex = strtoul(rest, &rest, 10) - 1;
            cr_assert(vertex < vertices->vertex_count);
            add_vertex(s, vertices->x[vertex], vertices->y[vertex]);
        }
        end_ring(s);
        end_shape(s);
    }
    fclose(file);
    free_sample(vertices);
    prepare_sample(s);
    return s;
}

sample *read_wkt_polygons(const char *name) {
    FILE *file = open_data(name);
    sample *s = new_sample(false);
    for (char line[4096]; fgets(line, sizeof line, file);) {
        char *rest = strrchr(line, '(');
        if (!rest)
            continue;
        while (*rest++ != ')')
            add_text_vertex(s, &rest);
        end_ring(s);
        end_shape(s);
    }
    fclose(file);
    prepare_sample(s);
    return s;
}

static void add_json_rings(sample *s, const json_t *nested) {
    if (json_is_number(json_array_get(json_array_get(nested, 0), 0)))
        add_json_ring(s, nested);
    else
        for (size_t k = 0; k < json_array_size(nested); k++)
            add_json_rings(s, json_array_get(nested, k));
}

sample *read_geojson(const char *name) {
    json_t *root = read_json(name);
    const json_t *features = json_object_get(root, "features");
    sample *s = new_sample(false);
    for (size_t i = 0; i < json_array_size(features); i++) {
        const json_t *geometry = json_object_get(json_array_get(features, i), "geometry");
        add_json_rings(s, json_object_get(geometry, "coordinates"));
        end_shape(s);
    }
    json_decref(root);
    prepare_sample(s);
    return s;
}
