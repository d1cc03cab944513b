//XMLVM_BEGIN_NATIVE_IMPLEMENTATION
#include <semaphore.h>

#include "java_lang_IllegalArgumentException.h"
#include "java_lang_StringBuilder.h"
#include "tour_Tour_Leaf.h"
#include "tour_Tour_Scale.h"
#include "xmlvm-util.h"

static JAVA_OBJECT in_global;
static JAVA_OBJECT *in_memory;
static JAVA_ARRAY_INT *interior;
static sem_t signalled;

static JAVA_OBJECT new_node(int value)
{
    JAVA_OBJECT node = __NEW_tour_Tour_Node();
    tour_Tour_Node___INIT____int_tour_Tour_Node(node, value, JAVA_NULL);
    return node;
}

static void on_death(void *node, void *unused)
{
    tour_Tour_PUT_finalized(tour_Tour_Node_sum__(node));
}

static int fail_to_compare(const void *left, const void *right)
{
    tour_Tour_fail__();
    return 0;
}
//XMLVM_END_NATIVE_IMPLEMENTATION

    //XMLVM_BEGIN_NATIVE[tour_Tour_members___tour_Tour_Node_tour_Tour_Scale_int_1ARRAY]
#ifdef XMLVM_VTABLE_IDX_tour_Tour_Node_sum__
#error "a method that nothing overrides has no slot"
#endif
    tour_Tour_Node *node = n1;
    org_xmlvm_runtime_XMLVMArray *numbers = n3;
    Func_OO describe = (Func_OO) node->tib->vtable[XMLVM_VTABLE_IDX_tour_Tour_Node_describe__];
    Func_DOFL apply = (Func_DOFL) ((java_lang_Object *) n2)->tib->itableBegin[XMLVM_ITABLE_IDX_tour_Tour_Scale_apply___float_long];
    node->fields.tour_Tour_Node.value_ += 40;
    node->fields.tour_Tour_Node.next_ = new_node(1);
    printf("%s, %s, %d, %.1f\n", xmlvm_java_string_to_const_char(describe(node)),
           xmlvm_java_string_to_const_char(tour_Tour_Node_describe__(node)), tour_Tour_Node_sum__(node), apply(n2, 1.5f, 3));
    printf("%d %d %d\n", node->tib == &__TIB_tour_Tour_Leaf, XMLVM_ISA(n2, __CLASS_tour_Tour_Node),
           numbers->fields.org_xmlvm_runtime_XMLVMArray.type_ == __CLASS_int_1ARRAY);

    JAVA_OBJECT list = XMLVMUtil_NEW_ArrayList(), builder = __NEW_java_lang_StringBuilder();
    java_lang_StringBuilder___INIT___(builder);
    XMLVMUtil_ArrayList_add(list, java_lang_StringBuilder_append___int(builder, 7));
    puts(xmlvm_java_string_to_const_char(java_lang_StringBuilder_toString__(XMLVMUtil_ArrayList_get(list, 0))));
    ((JAVA_ARRAY_INT *) numbers->fields.org_xmlvm_runtime_XMLVMArray.array_)[1] += XMLVMArray_count(numbers);
    tour_Tour_PUT_calls(tour_Tour_GET_calls() + 1);
    //XMLVM_END_NATIVE

    //XMLVM_BEGIN_NATIVE[tour_Tour_raise___int]
    int pair[] = {2, 1};
    if (n1 == 0) XMLVM_THROW_WITH_CSTRING(java_lang_IllegalArgumentException, "from C")
    if (n1 == 1) qsort(pair, 2, sizeof *pair, fail_to_compare);
    if (n1 == 2) XMLVMArray_createSingleDimension(__CLASS_byte, -1);
    //XMLVM_END_NATIVE

    //XMLVM_BEGIN_NATIVE[tour_Tour_keep__]
    org_xmlvm_runtime_XMLVMArray *array = XMLVMArray_createSingleDimension(__CLASS_int, 100);
    interior = (JAVA_ARRAY_INT *) array->fields.org_xmlvm_runtime_XMLVMArray.array_ + 50;
    *interior = 100;
    in_global = new_node(20);
    in_memory = XMLVM_MALLOC(2 * sizeof *in_memory);
    in_memory[0] = (JAVA_OBJECT) 12345;
    in_memory[1] = new_node(3);
    for (int i = 0; i < 100; i++) XMLVM_FINALIZE(new_node(6), on_death);
    sem_init(&signalled, 0, 0);
    //XMLVM_END_NATIVE

    //XMLVM_BEGIN_NATIVE[tour_Tour_kept__]
    JAVA_OBJECT local = new_node(4000);
    tour_Tour_churn__();
    return tour_Tour_Node_sum__(local) + *interior + tour_Tour_Node_sum__(in_global) + tour_Tour_Node_sum__(in_memory[1]);
    //XMLVM_END_NATIVE

    //XMLVM_BEGIN_NATIVE[tour_Tour_waitForSignal__]
    while (sem_wait(&signalled) != 0) {}
    //XMLVM_END_NATIVE

    //XMLVM_BEGIN_NATIVE[tour_Tour_signal__]
    sem_post(&signalled);
    //XMLVM_END_NATIVE

    //XMLVM_BEGIN_NATIVE[tour_Tour_juggle__]
    volatile tour_Tour *self = me;
    for (unsigned round = 1; !self->fields.tour_Tour.done_; round++) {
        JAVA_OBJECT node = self->fields.tour_Tour.left_;
        self->fields.tour_Tour.left_ = JAVA_NULL;
        void *volatile block = malloc(5000);
        free(block);
        if (round % 1000 == 0) node = new_node(tour_Tour_Node_sum__(node));
        self->fields.tour_Tour.left_ = node;
    }
    //XMLVM_END_NATIVE
