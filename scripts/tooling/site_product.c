/* kibitz.bots._product: the networks' matrix product in a browser, where NumPy's has no SIMD. */
#include <Python.h>

typedef float Four __attribute__((vector_size(16), aligned(4)));
typedef struct { float value; const float *weights; } Term;
enum { SUMS = 8 }; /* So many vectors stay in registers. */

/* Most inputs are zero, so each row's others are listed first. */
static void multiply_row(const float *inputs, const float *weights, float *outputs, int height,
                         int width, Term *terms) {
    Term *end = terms;
    for (int at = 0; at < height; at++) {
        *end = (Term){inputs[at], weights + at * width};
        end += inputs[at] != 0;
    }
    int column = 0;
    for (; column + 4 * SUMS <= width; column += 4 * SUMS) {
        Four sums[SUMS] = {0};
        for (const Term *term = terms; term < end; term++) {
            const Four *row = (const Four *)(term->weights + column);
            for (int at = 0; at < SUMS; at++) sums[at] += term->value * row[at];
        }
        for (int at = 0; at < SUMS; at++) ((Four *)(outputs + column))[at] = sums[at];
    }
    for (; column < width; column++) {
        float sum = 0;
        for (const Term *term = terms; term < end; term++) sum += term->value * term->weights[column];
        outputs[column] = sum;
    }
}

static PyObject *multiply(PyObject *module, PyObject *arguments) {
    Py_buffer inputs, weights, outputs;
    int rows, height, width;
    if (!PyArg_ParseTuple(arguments, "y*y*w*iii", &inputs, &weights, &outputs, &rows, &height, &width))
        return NULL;
    Term *terms = NULL;
    if (inputs.len != 4LL * rows * height || weights.len != 4LL * height * width ||
        outputs.len != 4LL * rows * width)
        PyErr_SetString(PyExc_ValueError, "The matrices do not fit, or are not float32.");
    else if (!(terms = PyMem_New(Term, height + 1)))
        PyErr_NoMemory();
    else
        for (int row = 0; row < rows; row++)
            multiply_row((float *)inputs.buf + row * height, weights.buf,
                         (float *)outputs.buf + row * width, height, width, terms);
    PyMem_Free(terms);
    PyBuffer_Release(&inputs);
    PyBuffer_Release(&weights);
    PyBuffer_Release(&outputs);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"multiply", multiply, METH_VARARGS}, {NULL}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "kibitz.bots._product", NULL, 0, functions};

PyMODINIT_FUNC PyInit__product(void) { return PyModuleDef_Init(&module); }
