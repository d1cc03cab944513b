{{ head }}
{
{%- if let Some(line) = prologue %}
    {{ line }}
{%- endif %}
    //XMLVM_BEGIN_NATIVE{{ key }}
{%- for line in body %}
    {{ line }}
{%- endfor %}
    //XMLVM_END_NATIVE{% if !key.starts_with('[') %}{{ key }}{% endif %}
}
