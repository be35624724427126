/* Wrappers for the tests of shape against shape. Compiled for each precision. */
#include "views.h"

/* The shapes that are the queries have the same inputs as any others, under a prefix. */
static void read_others(call *c, shape_view *view) {
    c->prefix = "other_";
    read_shapes(c, view);
    c->prefix = NULL;
}

static PyObject *overlap(PyObject *Py_UNUSED(module), PyObject *args) {
    call c;
    call_begin(&c, args);
    shape_view others, view;
    read_others(&c, &others);
    read_shapes(&c, &view);
    hit_columns hits = {.bytes = output(&c, "hit", 1, c.count)};
    hits.contacts = contact_outputs(&c, c.count);
    if (call_enter(&c))
        c.status = TYPED(bh_overlap)(&view.shapes, &others.shapes, &hits, &c.options, &c.error);
    return call_finish(&c);
}

static PyObject *overlap_list(PyObject *Py_UNUSED(module), PyObject *args) {
    call c;
    call_begin(&c, args);
    shape_view others, view;
    read_others(&c, &others);
    read_shapes(&c, &view);
    bh_cursor *cursor = call_cursor(&c);
    hit_list list = read_hit_list(&c, cursor, NULL);
    if (call_enter(&c)) {
        c.status =
            TYPED(bh_overlap_list)(&view.shapes, &others.shapes, &list, &c.options, &c.error);
        *cursor = list.cursor;
    }
    return call_finish_list(&c, list.count);
}

static PyObject *overlap_all(PyObject *Py_UNUSED(module), PyObject *args) {
    call c;
    call_begin(&c, args);
    const shape_index *index = call_handle(&c, "index", INDEX_CAPSULE);
    shape_view others;
    read_others(&c, &others);
    filter_view filter;
    others.shapes.filter = call_filter(&c, c.count, &filter);
    bh_cursor *cursor = call_cursor(&c);
    hit_list list = read_hit_list(&c, cursor, NULL);
    if (call_enter(&c)) {
        c.status = TYPED(bh_overlap_all)(index, &others.shapes, &list, &c.options, &c.error);
        *cursor = list.cursor;
    }
    return call_finish_list(&c, list.count);
}

/* A mask must come with "ignore", whose length the library checks against the index. */
static PyObject *overlap_self(PyObject *Py_UNUSED(module), PyObject *args) {
    call c;
    call_begin(&c, args);
    const shape_index *index = call_handle(&c, "index", INDEX_CAPSULE);
    filter_view storage;
    const bh_filter *filter = call_filter(&c, call_input(&c, "ignore", 0).length, &storage);
    bh_cursor *cursor = call_cursor(&c);
    hit_list list = read_hit_list(&c, cursor, NULL);
    if (call_enter(&c)) {
        c.status = TYPED(bh_overlap_self)(index, filter, &list, &c.options, &c.error);
        *cursor = list.cursor;
    }
    return call_finish_list(&c, list.count);
}

PyMethodDef TYPED(overlaps)[] = {
    {"overlap", overlap, METH_VARARGS, NULL},
    {"overlap_list", overlap_list, METH_VARARGS, NULL},
    {"overlap_all", overlap_all, METH_VARARGS, NULL},
    {"overlap_self", overlap_self, METH_VARARGS, NULL},
    {0},
};
