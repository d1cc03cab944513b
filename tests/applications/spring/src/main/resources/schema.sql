create table item (name varchar(40) primary key, price decimal(8, 2), since date);
